; The machine passes leave the lane moves of a wave operation where they are. They
; do move the multiplication.

; RUN: sed -E '/experimental.convergence/d; s/ \[ "convergencectrl".*//' %s > %t.ll
; DEFINE: %{llc} = llc -mtriple=amdgcn -mcpu=gfx900 -verify-machineinstrs -o -
; RUN: %{llc} -O0 -structurizecfg-skip-uniform-regions -stop-after=finalize-isel %t.ll > %t.mir
; RUN: %{llc} -O0 -structurizecfg-skip-uniform-regions -stop-after=finalize-isel %s > %t.tokens.mir
; RUN: %{llc} -run-pass=machine-cse %t.mir | FileCheck %s --check-prefix=CSE
; RUN: %{llc} -run-pass=machine-cse %t.tokens.mir | FileCheck %s --check-prefix=CSE
; RUN: %{llc} -run-pass=early-machinelicm %t.mir | FileCheck %s --check-prefix=LICM
; RUN: %{llc} -run-pass=early-machinelicm %t.tokens.mir | FileCheck %s --check-prefix=LICM
; RUN: %{llc} -run-pass=machine-sink %t.mir | FileCheck %s --check-prefix=SINK
; RUN: %{llc} -run-pass=machine-sink %t.tokens.mir | FileCheck %s --check-prefix=SINK
; RUN: %{llc} -run-pass=early-tailduplication -tail-dup-size=100 %t.mir | FileCheck %s --check-prefix=TAIL
; RUN: %{llc} -run-pass=early-tailduplication -tail-dup-size=100 %t.tokens.mir | FileCheck %s --check-prefix=TAIL

; CSE-LABEL: name: redundant
; CSE: XWAVE_REGION
; CSE: V_MUL_LO
; CSE: bb.{{.*}}.then:
; CSE-NOT: V_MUL_LO
; CSE: XWAVE_REGION
; CSE-NOT: V_MUL_LO
; CSE: bb.{{.*}}.exit:
define void @redundant(i32 %x, i32 %y, i64 inreg %lanes, ptr addrspace(1) %p) convergent {
entry:
  %all = call token @llvm.experimental.convergence.entry()
  %sum = call i32 @llvm.xwave.reduce.add.i32(i32 %x, i64 %lanes, i32 2, i32 1, i32 0) [ "convergencectrl"(token %all) ]
  %product = mul i32 %x, %y
  store volatile i32 %sum, ptr addrspace(1) %p
  store volatile i32 %product, ptr addrspace(1) %p
  %c = icmp eq i32 %x, %y
  br i1 %c, label %then, label %exit
then:
  %sum.again = call i32 @llvm.xwave.reduce.add.i32(i32 %x, i64 %lanes, i32 2, i32 1, i32 0) [ "convergencectrl"(token %all) ]
  %product.again = mul i32 %x, %y
  store volatile i32 %sum.again, ptr addrspace(1) %p
  store volatile i32 %product.again, ptr addrspace(1) %p
  br label %exit
exit:
  ret void
}

; LICM-LABEL: name: invariant
; LICM-NOT: XWAVE_REGION
; LICM: V_MUL_LO
; LICM-NOT: XWAVE_REGION
; LICM: bb.{{.*}}.loop:
; LICM: XWAVE_REGION
define void @invariant(i32 %x, i32 %y, i64 inreg %lanes, ptr addrspace(1) %p) convergent {
entry:
  %all = call token @llvm.experimental.convergence.entry()
  br label %loop
loop:
  %turn = call token @llvm.experimental.convergence.loop() [ "convergencectrl"(token %all) ]
  %sum = call i32 @llvm.xwave.reduce.add.i32(i32 %x, i64 %lanes, i32 2, i32 1, i32 0) [ "convergencectrl"(token %turn) ]
  %product = mul i32 %x, %y
  store volatile i32 %sum, ptr addrspace(1) %p
  store volatile i32 %product, ptr addrspace(1) %p
  %done = load volatile i32, ptr addrspace(1) %p
  %c = icmp eq i32 %done, %y
  br i1 %c, label %exit, label %loop
exit:
  ret void
}

; SINK-LABEL: name: used_in_branch
; SINK: XWAVE_REGION
; SINK: bb.{{.*}}.then:
; SINK: V_MUL_LO
define void @used_in_branch(i32 %x, i32 %y, i64 inreg %lanes, ptr addrspace(1) %p) convergent {
entry:
  %all = call token @llvm.experimental.convergence.entry()
  %sum = call i32 @llvm.xwave.reduce.add.i32(i32 %x, i64 %lanes, i32 2, i32 1, i32 0) [ "convergencectrl"(token %all) ]
  %product = mul i32 %x, %y
  %c = icmp eq i32 %x, %y
  br i1 %c, label %then, label %exit
then:
  store volatile i32 %sum, ptr addrspace(1) %p
  store volatile i32 %product, ptr addrspace(1) %p
  br label %exit
exit:
  ret void
}

; A block that falls through is not duplicated, so the join comes last.
; Nor is one after a divergent branch, once that is structurized.
; TAIL-LABEL: name: in_join
; TAIL-NOT: XWAVE_REGION
; TAIL: bb.{{.*}}.join:
; TAIL: XWAVE_REGION
define void @in_join(i32 %x, i32 %y, i32 inreg %n, i64 inreg %lanes, ptr addrspace(1) %p) convergent {
entry:
  %all = call token @llvm.experimental.convergence.entry()
  %c = icmp eq i32 %n, 0
  br i1 %c, label %then, label %else
then:
  store volatile i32 %x, ptr addrspace(1) %p
  br label %join
else:
  %unused = load volatile i32, ptr addrspace(1) %p
  br label %join
exit:
  ret void
join:
  %result = call i32 @llvm.xwave.reduce.add.i32(i32 %x, i64 %lanes, i32 2, i32 1, i32 0) [ "convergencectrl"(token %all) ]
  store volatile i32 %result, ptr addrspace(1) %p
  br label %exit
}

; TAIL-LABEL: name: product_in_join
; TAIL: V_MUL_LO
; TAIL: V_MUL_LO
define void @product_in_join(i32 %x, i32 %y, i32 inreg %n, i64 inreg %lanes, ptr addrspace(1) %p) convergent {
entry:
  %all = call token @llvm.experimental.convergence.entry()
  %c = icmp eq i32 %n, 0
  br i1 %c, label %then, label %else
then:
  store volatile i32 %x, ptr addrspace(1) %p
  br label %join
else:
  %unused = load volatile i32, ptr addrspace(1) %p
  br label %join
exit:
  ret void
join:
  %result = mul i32 %x, %y
  store volatile i32 %result, ptr addrspace(1) %p
  br label %exit
}
