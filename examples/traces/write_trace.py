"""Solves chain.scene.json, and prints a line of JSON after every pass.

python3 write_trace.py > chain.jsonl
tautline verify chain.scene.json --trace chain.jsonl
"""

import json
import math

LINKS, LENGTH, PASSES, FRAMES = 5, 0.5, 4, 60
H, GRAVITY = 1 / 60, -9.81

positions = [[LENGTH * i, 0.0] for i in range(LINKS + 1)]
velocities = [[0.0, 0.0] for _ in positions]
w = [0.0] + [1.0] * LINKS  # Inverse masses: the first particle is the pin.


def project(a, b):
    d = [q - p for p, q in zip(positions[a], positions[b])]
    dist = math.hypot(*d)
    if dist == 0 or w[a] + w[b] == 0:
        return
    k = (dist - LENGTH) / dist / (w[a] + w[b])
    for axis in (0, 1):
        positions[a][axis] += d[axis] * k * w[a]
        positions[b][axis] -= d[axis] * k * w[b]


for frame in range(1, FRAMES + 1):
    previous = [list(p) for p in positions]
    for p, v, weight in zip(positions, velocities, w):
        if weight > 0:
            v[1] += H * GRAVITY
            p[0] += H * v[0]
            p[1] += H * v[1]

    for number in range(1, PASSES + 1):
        for link in range(LINKS):
            project(link, link + 1)
        # This is the one line to add to your own engine.
        print(json.dumps({"frame": frame, "pass": number, "positions": positions}))

    velocities = [[(p[0] - q[0]) / H, (p[1] - q[1]) / H] for p, q in zip(positions, previous)]
