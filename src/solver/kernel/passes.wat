;; Whole Gauss-Seidel passes over rods and ropes.
;;
;; This is `project` of constraints/rod.ts, operation for operation, so it rounds alike. That file is the
;; definition: change it first. levels.ts says which links may run together, and plan.ts fills the memory:
;;
;;      0  step, for each link of a batch      1024  skipped, likewise
;;    512  k, likewise                         1536  the pose: x, y, z for each node
;;
;; The multipliers and links follow. A link is a record of 64 bytes, and one spare record ends them:
;;
;;    0  i32  24 * node A         16  f64  length
;;    4  i32  24 * node B         24  f64  gain: omega * stiffness, or omega if it is compliant
;;    8  i32  the address of λ    32  f64  α, or 0 if it is rigid
;;   12  i32  flags: 1 compliant, 2 pulls only
;;   40  f64  W = wA + wB         48  f64  wA         56  f64  wB
(module
  (import "kernel" "memory" (memory 1))

  ;; Projects the links from address $first up to $end, of which no two share a node. For each batch of 64 it
  ;; finds all the steps and then makes all the moves, so that little work waits on any root or division.
  ;; $flagged has every flag that any link has, and 4 if any W is no power of two.
  ;; Unless $deep, every z is 0 and is left alone.
  (func $project (param $first i32) (param $end i32) (param $flagged i32) (param $deep i32)
    (local $batchEnd i32) (local $slot i32) (local $i i32)
    (local $A0 i32) (local $A1 i32) (local $B0 i32) (local $B1 i32)
    (local $d0 v128) (local $d1 v128) (local $dz v128) (local $W v128) (local $dist v128) (local $error v128)
    (local $gain v128) (local $step v128) (local $skip v128)
    (local $flags v128) (local $compliant v128) (local $rope v128) (local $alpha v128) (local $lambda v128)
    (local $A i32) (local $B i32) (local $at i32) (local $wA v128) (local $wB v128) (local $k v128)
    (local $pA v128) (local $pB v128) (local $move v128) (local $zA f64) (local $zB f64) (local $moveZ f64)

    (loop $batches
      (local.set $batchEnd (i32.add (local.get $first) (i32.const 4096)))
      (local.set $batchEnd (select (local.get $batchEnd) (local.get $end) (i32.lt_u (local.get $batchEnd) (local.get $end))))

      ;; Two links at a time. A name that ends in 0 or 1 belongs to one of them, and the other vectors have a lane
      ;; for each. An odd link out is paired with the record after it, whose step is never used.
      (local.set $i (local.get $first))
      (local.set $slot (i32.const 0))
      (loop $pairs
        ;; d = pB - pA, with each link's (dx, dy) in a vector of its own
        (local.set $A0 (i32.load offset=0  (local.get $i)))
        (local.set $B0 (i32.load offset=4  (local.get $i)))
        (local.set $A1 (i32.load offset=64 (local.get $i)))
        (local.set $B1 (i32.load offset=68 (local.get $i)))
        (local.set $d0 (f64x2.sub (v128.load offset=1536 (local.get $B0)) (v128.load offset=1536 (local.get $A0))))
        (local.set $d1 (f64x2.sub (v128.load offset=1536 (local.get $B1)) (v128.load offset=1536 (local.get $A1))))

        ;; dist = sqrt(dx² + dy² + dz²)     error = dist - length
        (local.set $d0 (f64x2.mul (local.get $d0) (local.get $d0)))
        (local.set $d1 (f64x2.mul (local.get $d1) (local.get $d1)))
        (local.set $dist (f64x2.add
          (i8x16.shuffle 0 1 2 3 4 5 6 7 16 17 18 19 20 21 22 23 (local.get $d0) (local.get $d1))
          (i8x16.shuffle 8 9 10 11 12 13 14 15 24 25 26 27 28 29 30 31 (local.get $d0) (local.get $d1))))
        (if (local.get $deep)
          (then
            (local.set $dz (f64x2.sub
              (v128.load64_lane offset=1552 1 (local.get $B1) (v128.load64_zero offset=1552 (local.get $B0)))
              (v128.load64_lane offset=1552 1 (local.get $A1) (v128.load64_zero offset=1552 (local.get $A0)))))
            (local.set $dist (f64x2.add (local.get $dist) (f64x2.mul (local.get $dz) (local.get $dz))))))
        (local.set $dist (f64x2.sqrt (local.get $dist)))
        (local.set $error (f64x2.sub (local.get $dist)
          (v128.load64_lane offset=80 1 (local.get $i) (v128.load64_zero offset=16 (local.get $i)))))
        (local.set $gain (v128.load64_lane offset=88  1 (local.get $i) (v128.load64_zero offset=24 (local.get $i))))
        (local.set $W    (v128.load64_lane offset=104 1 (local.get $i) (v128.load64_zero offset=40 (local.get $i))))

        ;; Pinned, or coincident.
        (local.set $skip (v128.or
          (f64x2.eq (local.get $W) (v128.const f64x2 0 0))
          (f64x2.eq (local.get $dist) (v128.const f64x2 0 0))))

        (if (i32.eqz (i32.and (local.get $flagged) (i32.const 3)))
          (then
            ;; All are rigid rods: step = gain error / W
            (local.set $step (f64x2.mul (local.get $gain) (local.get $error)))
            (if (local.get $flagged)
              (then (local.set $step (f64x2.div (local.get $step) (local.get $W))))
              (else
                ;; As with the default masses, 1 / W is exact: the exponent turned round. The product rounds alike.
                (local.set $step (f64x2.mul (local.get $step)
                  (i64x2.sub (v128.const i64x2 0x7fe0000000000000 0x7fe0000000000000) (local.get $W)))))))
          (else
            ;; Each flag is moved to the top of its lane, and then spread over it as a mask.
            (local.set $flags (v128.load64_lane offset=72 1 (local.get $i) (v128.load64_zero offset=8 (local.get $i))))
            (local.set $flags (i8x16.shuffle 4 5 6 7 4 5 6 7 12 13 14 15 12 13 14 15 (local.get $flags) (local.get $flags)))
            (local.set $compliant (i32x4.shr_s (i32x4.shl (local.get $flags) (i32.const 31)) (i32.const 31)))
            (local.set $rope      (i32x4.shr_s (i32x4.shl (local.get $flags) (i32.const 30)) (i32.const 31)))

            ;; step = gain (error - α λ) / (W + α). With α and λ both taken as 0 it is the rigid step, exactly.
            (local.set $alpha (v128.load64_lane offset=96 1 (local.get $i) (v128.load64_zero offset=32 (local.get $i))))
            (local.set $lambda (v128.and (local.get $compliant)
              (v128.load64_lane 1 (i32.load offset=72 (local.get $i)) (v128.load64_zero (i32.load offset=8 (local.get $i))))))
            (local.set $step (f64x2.div
              (f64x2.mul (local.get $gain) (f64x2.sub (local.get $error) (f64x2.mul (local.get $alpha) (local.get $lambda))))
              (f64x2.add (local.get $W) (local.get $alpha))))

            ;; A compliant rope's step is at least -λ.
            (local.set $step (f64x2.pmax (local.get $step)
              (v128.bitselect (f64x2.neg (local.get $lambda)) (v128.const f64x2 -inf -inf)
                (v128.and (local.get $rope) (local.get $compliant)))))

            ;; Slack.
            (local.set $skip (v128.or (local.get $skip) (v128.and (local.get $rope) (v128.and
              (f64x2.le (local.get $error) (v128.const f64x2 0 0))
              (f64x2.eq (local.get $lambda) (v128.const f64x2 0 0))))))))

        ;; k = step / dist
        (v128.store offset=0    (local.get $slot) (local.get $step))
        (v128.store offset=512  (local.get $slot) (f64x2.div (local.get $step) (local.get $dist)))
        (v128.store offset=1024 (local.get $slot) (local.get $skip))

        (local.set $slot (i32.add (local.get $slot) (i32.const 16)))
        (local.set $i (i32.add (local.get $i) (i32.const 128)))
        (br_if $pairs (i32.lt_u (local.get $i) (local.get $batchEnd))))

      (local.set $slot (i32.const 0))
      (loop $moves
        (if (i32.eqz (i32.load offset=1024 (local.get $slot)))
          (then
            ;; λ += step
            (local.set $at (i32.load offset=8 (local.get $first)))
            (f64.store (local.get $at) (f64.add (f64.load (local.get $at)) (f64.load offset=0 (local.get $slot))))

            (local.set $A (i32.load offset=0 (local.get $first)))
            (local.set $B (i32.load offset=4 (local.get $first)))
            (local.set $wA (v128.load64_splat offset=48 (local.get $first)))
            (local.set $wB (v128.load64_splat offset=56 (local.get $first)))
            (local.set $k (v128.load64_splat offset=512 (local.get $slot)))

            ;; pA += d k wA     pB -= d k wB: x and y together, then z
            (local.set $pA (v128.load offset=1536 (local.get $A)))
            (local.set $pB (v128.load offset=1536 (local.get $B)))
            (local.set $move (f64x2.mul (f64x2.sub (local.get $pB) (local.get $pA)) (local.get $k)))
            (v128.store offset=1536 (local.get $A) (f64x2.add (local.get $pA) (f64x2.mul (local.get $move) (local.get $wA))))
            (v128.store offset=1536 (local.get $B) (f64x2.sub (local.get $pB) (f64x2.mul (local.get $move) (local.get $wB))))

            (if (local.get $deep)
              (then
                (local.set $zA (f64.load offset=1552 (local.get $A)))
                (local.set $zB (f64.load offset=1552 (local.get $B)))
                (local.set $moveZ (f64.mul (f64.sub (local.get $zB) (local.get $zA)) (f64x2.extract_lane 0 (local.get $k))))
                (f64.store offset=1552 (local.get $A)
                  (f64.add (local.get $zA) (f64.mul (local.get $moveZ) (f64x2.extract_lane 0 (local.get $wA)))))
                (f64.store offset=1552 (local.get $B)
                  (f64.sub (local.get $zB) (f64.mul (local.get $moveZ) (f64x2.extract_lane 0 (local.get $wB)))))))))

        (local.set $slot (i32.add (local.get $slot) (i32.const 8)))
        (local.set $first (i32.add (local.get $first) (i32.const 64)))
        (br_if $moves (i32.lt_u (local.get $first) (local.get $batchEnd))))

      (br_if $batches (i32.lt_u (local.get $first) (local.get $end)))))

  ;; Runs $passes passes, each $lag levels behind the one before. $table has the address of each level's first
  ;; link, in $lag columns of $rows: level = row * lag + column. The levels that run together are so
  ;; neighbours in a column, and their links are one stretch of memory. The passes take rows + passes - 1 turns,
  ;; of which this call does those from $front up to $until.
  (func (export "run")
    (param $passes i32) (param $lag i32) (param $rows i32) (param $table i32) (param $flagged i32) (param $deep i32)
    (param $front i32) (param $until i32)
    (local $back i32) (local $past i32)
    (local $column i32) (local $tableEnd i32) (local $first i32) (local $end i32)

    (local.set $tableEnd (i32.add (local.get $table) (i32.shl (i32.mul (local.get $lag) (local.get $rows)) (i32.const 2))))
    (loop $advance
      ;; The first pass is in row $front - 1, the last in row $back. $past is $front, kept within the table.
      (local.set $front (i32.add (local.get $front) (i32.const 1)))
      (local.set $past (select (local.get $front) (local.get $rows) (i32.lt_u (local.get $front) (local.get $rows))))
      (local.set $back (select (i32.sub (local.get $front) (local.get $passes)) (i32.const 0)
        (i32.gt_u (local.get $front) (local.get $passes))))

      (local.set $column (local.get $table))
      (loop $columns
        (local.set $first (i32.load (i32.add (local.get $column) (i32.shl (local.get $back) (i32.const 2)))))
        (local.set $end   (i32.load (i32.add (local.get $column) (i32.shl (local.get $past) (i32.const 2)))))
        (if (i32.lt_u (local.get $first) (local.get $end))
          (then (call $project (local.get $first) (local.get $end) (local.get $flagged) (local.get $deep))))
        (local.set $column (i32.add (local.get $column) (i32.shl (local.get $rows) (i32.const 2))))
        (br_if $columns (i32.lt_u (local.get $column) (local.get $tableEnd))))

      (br_if $advance (i32.lt_u (local.get $front) (local.get $until)))))

  ;; Whether every z of the pose's first $bytes is exactly +0, and every x is finite. Leaving z alone was right if
  ;; that holds afterwards: a move that would have made z NaN has made x NaN or infinite for good.
  (func (export "isFlat") (param $bytes i32) (result i32)
    (local $i i32) (local $bits i64) (local $x f64)
    (loop $nodes
      (local.set $x (f64.load offset=1536 (local.get $i)))
      (local.set $bits (i64.or (local.get $bits) (i64.or
        (i64.load offset=1552 (local.get $i))
        (i64.reinterpret_f64 (f64.sub (local.get $x) (local.get $x))))))
      (local.set $i (i32.add (local.get $i) (i32.const 24)))
      (br_if $nodes (i32.lt_u (local.get $i) (local.get $bytes))))
    (i64.eqz (local.get $bits))))
