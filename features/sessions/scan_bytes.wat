;; The inner loop of find_word.ts. "deno task bundle" compiles it into scan_bytes.generated.ts.
(module
  (memory (export "memory") 2)

  ;; The first place from $at on, and before $end, where the bytes at the offsets 0, $b, $c and $d are the four bytes of
  ;; $probes, with the bit set that makes an ASCII letter lower case. Without one, it gives $end or more.
  (func (export "scan")
    (param $at i32) (param $end i32) (param $probes i32) (param $b i32) (param $c i32) (param $d i32) (result i32)
    (local $fold v128) (local $A v128) (local $B v128) (local $C v128) (local $D v128) (local $places i32)
    (local.set $fold (i8x16.splat (i32.const 0x20)))
    (local.set $A (i8x16.splat (local.get $probes)))
    (local.set $B (i8x16.splat (i32.shr_u (local.get $probes) (i32.const 8))))
    (local.set $C (i8x16.splat (i32.shr_u (local.get $probes) (i32.const 16))))
    (local.set $D (i8x16.splat (i32.shr_u (local.get $probes) (i32.const 24))))
    (loop $sixteen_places
      (local.set $places (i8x16.bitmask (v128.and
        (v128.and
          (i8x16.eq (local.get $A) (v128.or (local.get $fold) (v128.load (local.get $at))))
          (i8x16.eq (local.get $B) (v128.or (local.get $fold) (v128.load (i32.add (local.get $at) (local.get $b))))))
        (v128.and
          (i8x16.eq (local.get $C) (v128.or (local.get $fold) (v128.load (i32.add (local.get $at) (local.get $c)))))
          (i8x16.eq (local.get $D) (v128.or (local.get $fold) (v128.load (i32.add (local.get $at) (local.get $d)))))))))
      (if (local.get $places) (then (return (i32.add (local.get $at) (i32.ctz (local.get $places))))))
      (local.set $at (i32.add (local.get $at) (i32.const 16)))
      (br_if $sixteen_places (i32.lt_u (local.get $at) (local.get $end))))
    (local.get $at)))
