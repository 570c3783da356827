// Solves chain.scene.json in 32-bit floats, and prints a line of JSON after every pass.
//
//   c++ write_trace.cpp -o write_trace && ./write_trace > chain.jsonl
//   tautline verify chain.scene.json --trace chain.jsonl
#include <math.h>
#include <stdio.h>

struct Particle {
  float x, y, vx, vy, w, previousX, previousY;
};

// This is the one function to add to your own engine. %.9g keeps every bit of a float; a double needs %.17g.
void writePass(int frame, int pass, const Particle* particles, int count) {
  printf("{\"frame\": %d, \"pass\": %d, \"positions\": [", frame, pass);
  for (int i = 0; i < count; i++) printf("%s[%.9g, %.9g]", i ? ", " : "", particles[i].x, particles[i].y);
  printf("]}\n");
}

void project(Particle& a, Particle& b, float length) {
  const float dx = b.x - a.x, dy = b.y - a.y, dist = sqrtf(dx * dx + dy * dy);
  if (dist == 0 || a.w + b.w == 0) return;
  const float k = (dist - length) / dist / (a.w + b.w);
  a.x += dx * k * a.w;
  a.y += dy * k * a.w;
  b.x -= dx * k * b.w;
  b.y -= dy * k * b.w;
}

int main() {
  const int links = 5, passes = 4, frames = 60;
  const float length = 0.5f, h = 1.0f / 60, gravity = -9.81f;
  Particle chain[links + 1];
  for (int i = 0; i <= links; i++) chain[i] = Particle{length * i, 0, 0, 0, i == 0 ? 0.0f : 1.0f, 0, 0};

  for (int frame = 1; frame <= frames; frame++) {
    for (Particle& p : chain) {
      p.previousX = p.x;
      p.previousY = p.y;
      if (p.w > 0) p.vy += h * gravity;
      p.x += h * p.vx;
      p.y += h * p.vy;
    }
    for (int pass = 1; pass <= passes; pass++) {
      for (int i = 0; i < links; i++) project(chain[i], chain[i + 1], length);
      writePass(frame, pass, chain, links + 1);
    }
    for (Particle& p : chain) {
      p.vx = (p.x - p.previousX) / h;
      p.vy = (p.y - p.previousY) / h;
    }
  }
}
