; RUN: opt < %s -S -passes='function-attrs,function(instcombine<no-verify-fixpoint>)' | FileCheck %s

define i32 @inferred(i32 %x) convergent {
  %r = mul i32 %x, 33
  ret i32 %r
}

declare i32 @declared(i32) memory(none) nounwind willreturn
declare void @together() convergent

define i32 @caller(i32 %x, i1 %needed) convergent {
; CHECK-LABEL: @caller(
; CHECK:       call i32 @inferred
; CHECK-NEXT:  call i32 @declared
; CHECK-NEXT:  call void @together
entry:
  %outer = call token @llvm.experimental.convergence.entry()
  %inner = call token @llvm.experimental.convergence.anchor()
  %a = call i32 @inferred(i32 %x) [ "convergencectrl"(token %inner) ]
  %b = call i32 @declared(i32 %x) convergent [ "convergencectrl"(token %inner) ]
  call void @together() [ "convergencectrl"(token %outer) ]
  br i1 %needed, label %use, label %skip
use:
  %sum = add i32 %a, %b
  ret i32 %sum
skip:
  ret i32 0
}
