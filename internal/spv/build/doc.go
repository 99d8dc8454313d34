// Package build holds what the front ends and the public builder share when they make code:
// structured control flow, operators, conversions and intrinsics. It knows no source language,
// and works on the types of the IR.
//
// An operation that is one fixed instruction, such as a sine, needs no helper: use
// [ir.Builder.Emit] or [ir.Builder.GLSL]. Capabilities are left to package features.
package build
