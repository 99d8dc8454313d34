package builtin

import (
	"github.com/goshade/goshade/internal/front/glsl/dialect"
	"github.com/goshade/goshade/internal/spv/build"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

var (
	since140 = need{Desktop: 140, ES: 300}
	since150 = need{Desktop: 150, ES: 300}

	integerMix = need{Desktop: 450, ES: 310, Extensions: extensions{dialect.EXT_shader_integer_mix, dialect.ARB_ES3_1_compatibility}}
)

var mathArea = area{pure: true, functions: []function{
	// Angles and trigonometry.
	{"radians", "T(T)", f32 | f16, nil, glsl(grammar.GLSLRadians)},
	{"degrees", "T(T)", f32 | f16, nil, glsl(grammar.GLSLDegrees)},
	{"sin", "T(T)", f32 | f16, nil, glsl(grammar.GLSLSin)},
	{"cos", "T(T)", f32 | f16, nil, glsl(grammar.GLSLCos)},
	{"tan", "T(T)", f32 | f16, nil, glsl(grammar.GLSLTan)},
	{"asin", "T(T)", f32 | f16, nil, glsl(grammar.GLSLAsin)},
	{"acos", "T(T)", f32 | f16, nil, glsl(grammar.GLSLAcos)},
	{"atan", "T(T, T)", f32 | f16, nil, glsl(grammar.GLSLAtan2)},
	{"atan", "T(T)", f32 | f16, nil, glsl(grammar.GLSLAtan)},
	{"sinh", "T(T)", f32 | f16, &since130, glsl(grammar.GLSLSinh)},
	{"cosh", "T(T)", f32 | f16, &since130, glsl(grammar.GLSLCosh)},
	{"tanh", "T(T)", f32 | f16, &since130, glsl(grammar.GLSLTanh)},
	{"asinh", "T(T)", f32 | f16, &since130, glsl(grammar.GLSLAsinh)},
	{"acosh", "T(T)", f32 | f16, &since130, glsl(grammar.GLSLAcosh)},
	{"atanh", "T(T)", f32 | f16, &since130, glsl(grammar.GLSLAtanh)},

	// Exponentials.
	{"pow", "T(T, T)", f32 | f16, nil, glsl(grammar.GLSLPow)},
	{"exp", "T(T)", f32 | f16, nil, glsl(grammar.GLSLExp)},
	{"log", "T(T)", f32 | f16, nil, glsl(grammar.GLSLLog)},
	{"exp2", "T(T)", f32 | f16, nil, glsl(grammar.GLSLExp2)},
	{"log2", "T(T)", f32 | f16, nil, glsl(grammar.GLSLLog2)},
	{"sqrt", "T(T)", floats, nil, glsl(grammar.GLSLSqrt)},
	{"inversesqrt", "T(T)", floats, nil, glsl(grammar.GLSLInverseSqrt)},

	// Common functions.
	{"abs", "T(T)", floats, nil, intrinsic(build.Abs)},
	{"abs", "T(T)", signed, &unsignedValues, intrinsic(build.Abs)},
	{"sign", "T(T)", floats, nil, intrinsic(build.Sign)},
	{"sign", "T(T)", signed, &unsignedValues, intrinsic(build.Sign)},
	{"floor", "T(T)", floats, nil, glsl(grammar.GLSLFloor)},
	{"ceil", "T(T)", floats, nil, glsl(grammar.GLSLCeil)},
	{"fract", "T(T)", floats, nil, glsl(grammar.GLSLFract)},
	{"trunc", "T(T)", floats, &since130, glsl(grammar.GLSLTrunc)},
	{"truncate", "T(T)", f32, &gpuShader4, glsl(grammar.GLSLTrunc)},
	{"round", "T(T)", floats, &unsignedValues, glsl(grammar.GLSLRound)},
	{"roundEven", "T(T)", floats, &since130, glsl(grammar.GLSLRoundEven)},
	{"mod", "T(T, T); V(V, splat S)", floats, nil, op(grammar.OpFMod)},
	{"modf", "T(T, out T)", floats, &since130, steps(modf)},
	{"min", "T(T, T); V(V, splat S)", floats, nil, intrinsic(build.Min)},
	{"min", "T(T, T); V(V, splat S)", integers, &unsignedValues, intrinsic(build.Min)},
	{"max", "T(T, T); V(V, splat S)", floats, nil, intrinsic(build.Max)},
	{"max", "T(T, T); V(V, splat S)", integers, &unsignedValues, intrinsic(build.Max)},
	{"clamp", "T(T, T, T); V(V, splat S, splat S)", floats, nil, intrinsic(build.Clamp)},
	{"clamp", "T(T, T, T); V(V, splat S, splat S)", integers, &unsignedValues, intrinsic(build.Clamp)},
	{"mix", "T(T, T, T); V(V, V, splat S)", floats, nil, glsl(grammar.GLSLFMix)},
	{"mix", "T(T, T, bvecN)", floats, &since130, steps(choose)},
	{"mix", "T(T, T, bvecN)", i32 | u32 | bools, &integerMix, steps(choose)},
	{"mix", "T(T, T, bvecN)", integers &^ (i32 | u32), nil, steps(choose)},
	{"step", "T(T, T); V(splat S, V)", floats, nil, glsl(grammar.GLSLStep)},
	{"smoothstep", "T(T, T, T); V(splat S, splat S, V)", floats, nil, glsl(grammar.GLSLSmoothStep)},
	{"isnan", "bvecN(T)", floats, &since130, op(grammar.OpIsNan)},
	{"isinf", "bvecN(T)", floats, &since130, op(grammar.OpIsInf)},
	{"fma", "T(T, T, T)", f32, &gpuShader5, glsl(grammar.GLSLFma)},
	{"fma", "T(T, T, T)", f64 | f16, nil, glsl(grammar.GLSLFma)},
	{"frexp", "highp T(T, out ivecN)", f32, &integerFunctions, steps(frexp)},
	{"frexp", "T(T, out ivecN)", f64 | f16, nil, steps(frexp)},
	{"frexp", "T(T, out i16vecN)", f16, &int16s, steps(frexp)},
	{"ldexp", "highp T(T, ivecN)", f32, &integerFunctions, glsl(grammar.GLSLLdexp)},
	{"ldexp", "T(T, ivecN)", f64 | f16, nil, glsl(grammar.GLSLLdexp)},
	{"ldexp", "T(T, i16vecN)", f16, &int16s, glsl(grammar.GLSLLdexp)},

	// Geometry.
	{"length", "S(T)", floats, nil, glsl(grammar.GLSLLength)},
	{"distance", "S(T, T)", floats, nil, glsl(grammar.GLSLDistance)},
	{"dot", "S(V, V)", floats | bf16, nil, op(grammar.OpDot)},
	{"dot", "S(S, S)", floats, nil, op(grammar.OpFMul)},
	{"cross", "S3(S3, S3)", floats, nil, glsl(grammar.GLSLCross)},
	{"normalize", "T(T)", floats, nil, glsl(grammar.GLSLNormalize)},
	{"faceforward", "T(T, T, T)", floats, nil, glsl(grammar.GLSLFaceForward)},
	{"reflect", "T(T, T)", floats, nil, glsl(grammar.GLSLReflect)},
	{"refract", "T(T, T, S)", floats, nil, glsl(grammar.GLSLRefract)},

	// Matrices.
	{"matrixCompMult", "matCxR(matCxR, matCxR)", floats, nil, steps(multiplyComponents)},
	{"outerProduct", "matCxR(V, vecC)", floats, &since120, op(grammar.OpOuterProduct)},
	{"transpose", "matRxC(matCxR)", floats, &since120, op(grammar.OpTranspose)},
	{"determinant", "S(matRxR)", floats, &since150, glsl(grammar.GLSLDeterminant)},
	{"inverse", "matRxR(matRxR)", floats, &since140, glsl(grammar.GLSLMatrixInverse)},

	// Relations.
	{"lessThan", "bvecN(V, V)", numbers, nil, operator(build.Less)},
	{"lessThanEqual", "bvecN(V, V)", numbers, nil, operator(build.LessEqual)},
	{"greaterThan", "bvecN(V, V)", numbers, nil, operator(build.Greater)},
	{"greaterThanEqual", "bvecN(V, V)", numbers, nil, operator(build.GreaterEqual)},
	{"equal", "bvecN(V, V)", numbers | bools, nil, operator(build.Equal)},
	{"notEqual", "bvecN(V, V)", numbers | bools, nil, operator(build.NotEqual)},
	{"any", "S(V)", bools, nil, op(grammar.OpAny)},
	{"all", "S(V)", bools, nil, op(grammar.OpAll)},
	{"not", "V(V)", bools, nil, op(grammar.OpLogicalNot)},
}}

func choose(c *Invocation) ir.ID { return c.do(grammar.OpSelect, c.Args[2], c.Args[1], c.Args[0]) }

func modf(c *Invocation) ir.ID {
	fraction, whole := build.Modf(c.Builder, c.Args[0])
	c.Store(c.Args[1], whole)
	return fraction
}

func frexp(c *Invocation) ir.ID {
	fraction, exponent := build.Frexp(c.Builder, c.Args[0])
	c.Store(c.Args[1], c.resize(exponent, c.pointee(c.Args[1])))
	return fraction
}

func multiplyComponents(c *Invocation) ir.ID {
	return c.eachPart(func(column ir.ID, i int) ir.ID {
		return c.Emit(grammar.OpFMul, column, c.Extract(c.Args[0], i), c.Extract(c.Args[1], i))
	})
}
