; RUN: opt -mtriple=amdgcn -passes='print<uniformity>' -disable-output %s 2>&1 | FileCheck %s --implicit-check-not=DIVERGENT:

; CHECK: DIVERGENT: i32 %value
define void @branch_on_total(i32 %value) {
entry:
  %most = call i32 @llvm.amdgcn.wave.reduce.umax.i32(i32 %value, i32 0)
  %none = icmp eq i32 %most, 0
  br i1 %none, label %skip, label %done
skip:
  br label %done
done:
  ret void
}
