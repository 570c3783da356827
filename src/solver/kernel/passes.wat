;; Whole Gauss-Seidel passes over rods and ropes, two links at a time.
;;
;; This is `project` of constraints/rod.ts, operation for operation, so it rounds alike. That file is the
;; definition: change it first. levels.ts says which links may run together, and plan.ts fills the memory.
;;
;; The pose starts at address 0, as x, y, z for each node. A link is a record of 40 bytes:
;;
;;    0  i32  node A              16  f64  length
;;    4  i32  node B              24  f64  gain: omega * stiffness, or omega if it is compliant
;;    8  i32  the address of λ    32  f64  α, or 0 if it is rigid
;;   12  i32  flags: 1 compliant, 2 pulls only
(module
  (import "kernel" "memory" (memory 1))

  ;; Projects the links from address $i up to $end, of which no two share a node.
  ;; A name that ends in 0 or 1 belongs to one link. Any other vector holds a number for each of the two.
  (func $project (param $i i32) (param $end i32) (param $weights i32) (param $flagged i32)
    (local $j i32)
    (local $A0 i32) (local $A1 i32) (local $B0 i32) (local $B1 i32)
    (local $d0 v128) (local $d1 v128) (local $dz v128) (local $zA v128) (local $zB v128)
    (local $wA v128) (local $wB v128) (local $W v128) (local $dist v128) (local $error v128)
    (local $lambda v128) (local $gain v128) (local $step v128) (local $k v128) (local $skip v128)
    (local $flags v128) (local $compliant v128) (local $rope v128) (local $alpha v128) (local $held v128)
    (local $move v128) (local $still v128) (local $u v128) (local $v v128)

    (loop $pairs
      ;; An odd link out fills both lanes, which then store the same results.
      (local.set $j (i32.add (local.get $i) (i32.const 40)))
      (local.set $j (select (local.get $j) (local.get $i) (i32.lt_u (local.get $j) (local.get $end))))

      (local.set $A0 (i32.shl (i32.load offset=0 (local.get $i)) (i32.const 3)))
      (local.set $A1 (i32.shl (i32.load offset=0 (local.get $j)) (i32.const 3)))
      (local.set $B0 (i32.shl (i32.load offset=4 (local.get $i)) (i32.const 3)))
      (local.set $B1 (i32.shl (i32.load offset=4 (local.get $j)) (i32.const 3)))
      (local.set $wA (v128.load64_lane 1 (i32.add (local.get $weights) (local.get $A1))
                     (v128.load64_zero   (i32.add (local.get $weights) (local.get $A0)))))
      (local.set $wB (v128.load64_lane 1 (i32.add (local.get $weights) (local.get $B1))
                     (v128.load64_zero   (i32.add (local.get $weights) (local.get $B0)))))
      (local.set $W (f64x2.add (local.get $wA) (local.get $wB)))

      ;; From here on these four are addresses in the pose.
      (local.set $A0 (i32.mul (local.get $A0) (i32.const 3)))
      (local.set $A1 (i32.mul (local.get $A1) (i32.const 3)))
      (local.set $B0 (i32.mul (local.get $B0) (i32.const 3)))
      (local.set $B1 (i32.mul (local.get $B1) (i32.const 3)))

      ;; d = pB - pA, with each link's (dx, dy) in a vector of its own
      (local.set $d0 (f64x2.sub (v128.load (local.get $B0)) (v128.load (local.get $A0))))
      (local.set $d1 (f64x2.sub (v128.load (local.get $B1)) (v128.load (local.get $A1))))
      (local.set $zA (v128.load64_lane offset=16 1 (local.get $A1) (v128.load64_zero offset=16 (local.get $A0))))
      (local.set $zB (v128.load64_lane offset=16 1 (local.get $B1) (v128.load64_zero offset=16 (local.get $B0))))
      (local.set $dz (f64x2.sub (local.get $zB) (local.get $zA)))

      ;; dist = sqrt(dx² + dy² + dz²)     error = dist - length
      (local.set $u (f64x2.mul (local.get $d0) (local.get $d0)))
      (local.set $v (f64x2.mul (local.get $d1) (local.get $d1)))
      (local.set $dist (f64x2.sqrt (f64x2.add
        (f64x2.add
          (i8x16.shuffle 0 1 2 3 4 5 6 7 16 17 18 19 20 21 22 23 (local.get $u) (local.get $v))
          (i8x16.shuffle 8 9 10 11 12 13 14 15 24 25 26 27 28 29 30 31 (local.get $u) (local.get $v)))
        (f64x2.mul (local.get $dz) (local.get $dz)))))
      (local.set $error (f64x2.sub (local.get $dist)
        (v128.load64_lane offset=16 1 (local.get $j) (v128.load64_zero offset=16 (local.get $i)))))

      ;; Pinned, or coincident.
      (local.set $skip (v128.or
        (f64x2.eq (local.get $W) (v128.const f64x2 0 0))
        (f64x2.eq (local.get $dist) (v128.const f64x2 0 0))))

      (local.set $gain (v128.load64_lane offset=24 1 (local.get $j) (v128.load64_zero offset=24 (local.get $i))))
      (local.set $lambda (v128.load64_lane 1 (i32.load offset=8 (local.get $j))
                         (v128.load64_zero   (i32.load offset=8 (local.get $i)))))

      (if (i32.eqz (local.get $flagged))
        (then
          ;; All are rigid rods: step = gain error / W
          (local.set $step (f64x2.div (f64x2.mul (local.get $gain) (local.get $error)) (local.get $W))))
        (else
          ;; Each flag is moved to the top of its lane, and then spread over it as a mask.
          (local.set $flags (v128.load64_lane offset=8 1 (local.get $j) (v128.load64_zero offset=8 (local.get $i))))
          (local.set $flags (i8x16.shuffle 4 5 6 7 4 5 6 7 12 13 14 15 12 13 14 15 (local.get $flags) (local.get $flags)))
          (local.set $compliant (i32x4.shr_s (i32x4.shl (local.get $flags) (i32.const 31)) (i32.const 31)))
          (local.set $rope      (i32x4.shr_s (i32x4.shl (local.get $flags) (i32.const 30)) (i32.const 31)))
          (local.set $alpha (v128.load64_lane offset=32 1 (local.get $j) (v128.load64_zero offset=32 (local.get $i))))

          ;; step = gain (error - α λ) / (W + α). With α and λ both taken as 0 it is the rigid step, exactly.
          (local.set $held (v128.and (local.get $lambda) (local.get $compliant)))
          (local.set $step (f64x2.div
            (f64x2.mul (local.get $gain) (f64x2.sub (local.get $error) (f64x2.mul (local.get $alpha) (local.get $held))))
            (f64x2.add (local.get $W) (local.get $alpha))))

          ;; A compliant rope's step is at least -λ.
          (local.set $step (f64x2.pmax (local.get $step)
            (v128.bitselect (f64x2.neg (local.get $lambda)) (v128.const f64x2 -inf -inf)
              (v128.and (local.get $rope) (local.get $compliant)))))

          ;; Slack.
          (local.set $skip (v128.or (local.get $skip) (v128.and (local.get $rope) (v128.and
            (f64x2.le (local.get $error) (v128.const f64x2 0 0))
            (f64x2.eq (local.get $held) (v128.const f64x2 0 0))))))))

      (local.set $k (f64x2.div (local.get $step) (local.get $dist)))

      ;; A skipped link's changes are masked to +0. Adding that would turn a -0 into +0 and subtracting it
      ;; does not, so each x += c is done as x -= -c, which is the same number.

      ;; λ += step
      (local.set $lambda (f64x2.sub (local.get $lambda) (v128.andnot (f64x2.neg (local.get $step)) (local.get $skip))))
      (v128.store64_lane 0 (i32.load offset=8 (local.get $i)) (local.get $lambda))
      (v128.store64_lane 1 (i32.load offset=8 (local.get $j)) (local.get $lambda))

      ;; pA += d k wA     pB -= d k wB: first z, for both links
      (local.set $wA (f64x2.neg (local.get $wA)))
      (local.set $move (f64x2.mul (local.get $dz) (local.get $k)))
      (local.set $zA (f64x2.sub (local.get $zA) (v128.andnot (f64x2.mul (local.get $move) (local.get $wA)) (local.get $skip))))
      (local.set $zB (f64x2.sub (local.get $zB) (v128.andnot (f64x2.mul (local.get $move) (local.get $wB)) (local.get $skip))))
      (v128.store64_lane offset=16 0 (local.get $A0) (local.get $zA))
      (v128.store64_lane offset=16 1 (local.get $A1) (local.get $zA))
      (v128.store64_lane offset=16 0 (local.get $B0) (local.get $zB))
      (v128.store64_lane offset=16 1 (local.get $B1) (local.get $zB))

      ;; then x and y of the second link, which wait in $u and $v, as it may be the first link again
      (local.set $move (f64x2.mul (local.get $d1) (f64x2.splat (f64x2.extract_lane 1 (local.get $k)))))
      (local.set $still (f64x2.splat (f64x2.extract_lane 1 (local.get $skip))))
      (local.set $u (f64x2.sub (v128.load (local.get $A1)) (v128.andnot
        (f64x2.mul (local.get $move) (f64x2.splat (f64x2.extract_lane 1 (local.get $wA)))) (local.get $still))))
      (local.set $v (f64x2.sub (v128.load (local.get $B1)) (v128.andnot
        (f64x2.mul (local.get $move) (f64x2.splat (f64x2.extract_lane 1 (local.get $wB)))) (local.get $still))))

      ;; and x and y of the first.
      (local.set $move (f64x2.mul (local.get $d0) (f64x2.splat (f64x2.extract_lane 0 (local.get $k)))))
      (local.set $still (f64x2.splat (f64x2.extract_lane 0 (local.get $skip))))
      (v128.store (local.get $A0) (f64x2.sub (v128.load (local.get $A0)) (v128.andnot
        (f64x2.mul (local.get $move) (f64x2.splat (f64x2.extract_lane 0 (local.get $wA)))) (local.get $still))))
      (v128.store (local.get $B0) (f64x2.sub (v128.load (local.get $B0)) (v128.andnot
        (f64x2.mul (local.get $move) (f64x2.splat (f64x2.extract_lane 0 (local.get $wB)))) (local.get $still))))
      (v128.store (local.get $A1) (local.get $u))
      (v128.store (local.get $B1) (local.get $v))

      (local.set $i (i32.add (local.get $i) (i32.const 80)))
      (br_if $pairs (i32.lt_u (local.get $i) (local.get $end)))))

  ;; Runs $passes passes, each $lag levels behind the one before. $table has the address of each level's first
  ;; link, in $lag columns of $rows: level = row * lag + column. The levels that run together are so
  ;; neighbours in a column, and their links are one stretch of memory.
  (func (export "run")
    (param $passes i32) (param $lag i32) (param $rows i32) (param $table i32) (param $weights i32) (param $flagged i32)
    (local $front i32) (local $back i32) (local $past i32)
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
          (then (call $project (local.get $first) (local.get $end) (local.get $weights) (local.get $flagged))))
        (local.set $column (i32.add (local.get $column) (i32.shl (local.get $rows) (i32.const 2))))
        (br_if $columns (i32.lt_u (local.get $column) (local.get $tableEnd))))

      (br_if $advance (i32.lt_u (i32.add (local.get $front) (i32.const 1)) (i32.add (local.get $rows) (local.get $passes)))))))
