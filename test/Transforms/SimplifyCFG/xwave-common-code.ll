; Equal wave operations on both sides of a branch stay there.
; The runs have tokens, no tokens, and an ordinary call in its place.

; RUN: sed -E '/experimental.convergence/d; s/ \[ "convergencectrl".*//' %s > %t.ll
; RUN: sed 's/llvm.xwave.reduce.add.i32/plain/; s/ convergent {/ {/' %t.ll > %t.control.ll
; RUN: opt -S -passes='simplifycfg<hoist-common-insts;sink-common-insts>' %s | FileCheck %s
; RUN: opt -S -passes='simplifycfg<hoist-common-insts;sink-common-insts>' %t.ll | FileCheck %s
; RUN: opt -S -passes='simplifycfg<hoist-common-insts;sink-common-insts>' %t.control.ll | FileCheck %s --check-prefix=CONTROL

; CHECK-LABEL: @hoist(
; CHECK: then:
; CHECK: @llvm.xwave.reduce
; CHECK: else:
; CHECK: @llvm.xwave.reduce
; CHECK: join:
; CONTROL-LABEL: @hoist(
; CONTROL: @plain
; CONTROL: br i1 %c
; CONTROL-NOT: @plain
; CONTROL: ret i32
define i32 @hoist(i32 %x, i1 %c, ptr %p, i64 %lanes) convergent {
entry:
  %all = call token @llvm.experimental.convergence.entry()
  br i1 %c, label %then, label %else
then:
  %first = call i32 @llvm.xwave.reduce.add.i32(i32 %x, i64 %lanes, i32 0, i32 1, i32 0) [ "convergencectrl"(token %all) ]
  store i32 0, ptr %p
  br label %join
else:
  %second = call i32 @llvm.xwave.reduce.add.i32(i32 %x, i64 %lanes, i32 0, i32 1, i32 0) [ "convergencectrl"(token %all) ]
  br label %join
join:
  %result = phi i32 [ %first, %then ], [ %second, %else ]
  ret i32 %result
}

; CHECK-LABEL: @sink(
; CHECK: then:
; CHECK: @llvm.xwave.reduce
; CHECK: else:
; CHECK: @llvm.xwave.reduce
; CHECK: join:
; CONTROL-LABEL: @sink(
; CONTROL-NOT: @plain
; CONTROL: join:
; CONTROL: @plain
define i32 @sink(i32 %x, i1 %c, ptr %p, i64 %lanes) convergent {
entry:
  %all = call token @llvm.experimental.convergence.entry()
  br i1 %c, label %then, label %else
then:
  store i32 0, ptr %p
  %first = call i32 @llvm.xwave.reduce.add.i32(i32 %x, i64 %lanes, i32 0, i32 1, i32 0) [ "convergencectrl"(token %all) ]
  br label %join
else:
  %second = call i32 @llvm.xwave.reduce.add.i32(i32 %x, i64 %lanes, i32 0, i32 1, i32 0) [ "convergencectrl"(token %all) ]
  br label %join
join:
  %result = phi i32 [ %first, %then ], [ %second, %else ]
  ret i32 %result
}

declare i32 @plain(i32, i64, i32, i32, i32) nounwind willreturn memory(none)
