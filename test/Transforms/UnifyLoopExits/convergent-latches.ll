; RUN: opt -S -passes='unify-loop-exits,verify<loops>,verify<domtree>' %s | FileCheck %s
; RUN: sed 's/) convergent/)/' %s | opt -S -passes=unify-loop-exits | FileCheck %s --check-prefix=CONTROL

; CHECK: header.latch:
; CHECK-NEXT: br label %header
; CHECK: br i1 %skip, label %header.latch, label %body
; CHECK: br i1 %more, label %header.latch, label %exit
; CONTROL: br i1 %skip, label %header, label %body
define void @continue_before_vote(ptr %flags) {
entry:
  br label %header
header:
  %skip = load volatile i1, ptr %flags
  br i1 %skip, label %header, label %body
body:
  %more = call i1 @vote()
  br i1 %more, label %header, label %exit
exit:
  ret void
}

declare i1 @vote() convergent
