//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// A vector holds four lanes, so a number of 32 bits is followed by 32 zeros. Most instructions
// for pairs of such numbers leave those zeros alone.
//
// Run calls a routine for each step, with these registers:
//
//	R8, R9, R10, R11  the rows D, A, B and C
//	AX, CX            the offset of the first lane to do, and of the end
//	DX                zero; a routine sets it to give up
//	R12               the table of shifts for ACTIVE
//	Y11               0, 2, 4, 6: where the numbers of 32 bits are
//	Y12               the set of active lanes, in every lane
//	Y13               one, in every lane
//	Y14               32 ones, in every lane

#define A (R9)(AX*1)
#define B (R10)(AX*1)
#define C (R11)(AX*1)
#define D (R8)(AX*1)

// Between ROUTINE and NEXT stands what turns four lanes of A, in Y0, into those of D, in Y0.
#define ROUTINE(name, op) \
	DATA routines<>+(op*8)(SB)/8, $name<>(SB); \
	TEXT name<>(SB), NOSPLIT|NOFRAME, $0; \
	next: VMOVDQU A, Y0
#define NEXT VMOVDQU Y0, D; ADDQ $32, AX; CMPQ AX, CX; JB next; RET

// ACTIVE sets the sign bit of each active lane in y.
#define ACTIVE(y) VPSLLVQ (R12)(AX*1), Y12, y

// GIVE_UP_IF gives up if an active lane of y has its sign bit set.
#define GIVE_UP_IF(y) ACTIVE(Y10); VTESTPD y, Y10; JEQ 3(PC); INCQ DX; RET

#define WIDEN(y, x) VPERMD y, Y11, y; VCVTPS2PD x, y
#define NARROW VCVTPD2PSY Y0, X0; VPMOVZXDQ X0, Y0
#define BIT(n, y) VPSLLQ $n, Y13, y
#define TRUTH VPAND Y13, Y0, Y0
#define FALSITY VPANDN Y13, Y0, Y0
#define COMPARE(relation) VCMPPS $relation, B, Y0, Y0; TRUTH
#define SHIFT(by) VMOVDQU B, Y1; VPSRLQ $27, Y14, Y2; VPAND Y2, Y1, Y1; by Y1, Y0, Y0
#define B_IS_ABOVE BIT(63, Y2); VPXOR B, Y2, Y1; VPXOR Y2, Y0, Y0; VPCMPGTQ Y0, Y1, Y0
#define B_IS_GREATER VMOVDQU B, Y1; VPCMPGTD Y0, Y1, Y0

// EXTREME takes B where A is a NaN.
#define EXTREME(pick) VMOVDQU B, Y1; VCMPPS $3, Y0, Y0, Y2; pick Y0, Y1, Y0; VBLENDVPS Y2, Y1, Y0, Y0

// The sine and cosine follow eval's step for step, so that they round alike.
#define TERM(n, y) VBROADCASTSD ·sineTerms+(n*8)(SB), y
#define LINE(slope, base, y) TERM(slope, y); VMULPD Y1, y, y; TERM(base, Y9); VADDPD Y9, y, y

// ANGLE puts the angle in Y0, and its number of half turns in Y1.
#define ANGLE \
	WIDEN(Y0, X0); BIT(63, Y1); VPANDN Y0, Y1, Y1; TERM(0, Y2); VCMPPD $5, Y2, Y1, Y1; GIVE_UP_IF(Y1); \
	TERM(1, Y1); VMULPD Y0, Y1, Y1

// WHOLE rounds Y1, and puts the sign that an odd number gives in Y8.
#define WHOLE TERM(3, Y2); VADDPD Y2, Y1, Y1; VPAND Y13, Y1, Y8; VPSLLQ $31, Y8, Y8; VSUBPD Y2, Y1, Y1

#define SERIES \
	TERM(4, Y2); VMULPD Y1, Y2, Y2; VSUBPD Y2, Y0, Y0; TERM(5, Y2); VMULPD Y1, Y2, Y2; VSUBPD Y2, Y0, Y0; \
	VMULPD Y0, Y0, Y1; VMULPD Y1, Y1, Y2; \
	LINE(6, 7, Y3); LINE(8, 9, Y4); VMULPD Y2, Y3, Y3; VADDPD Y4, Y3, Y3; \
	LINE(10, 11, Y5); LINE(12, 13, Y6); VMULPD Y2, Y5, Y5; VADDPD Y6, Y5, Y5; \
	VMULPD Y2, Y2, Y2; VMULPD Y2, Y5, Y5; VADDPD Y3, Y5, Y5; VMULPD Y5, Y0, Y0; \
	NARROW; VPXOR Y8, Y0, Y0

ROUTINE(copy, const_Copy); NEXT
ROUTINE(assign, const_Assign); ACTIVE(Y1); VMOVDQU D, Y2; VBLENDVPD Y1, Y0, Y2, Y0; NEXT
ROUTINE(guard, const_Guard); VPSLLQ $63, Y0, Y0; GIVE_UP_IF(Y0); VMOVDQU B, Y0; NEXT

ROUTINE(and, const_and); VPAND B, Y0, Y0; NEXT
ROUTINE(or, const_or); VPOR B, Y0, Y0; NEXT
ROUTINE(xor, const_xor); VPXOR B, Y0, Y0; NEXT
ROUTINE(not, const_not); VPXOR Y13, Y0, Y0; NEXT
ROUTINE(choose, const_choose); VPSLLQ $63, Y0, Y0; VMOVDQU C, Y1; VBLENDVPD Y0, B, Y1, Y0; NEXT
ROUTINE(same, const_same); VPCMPEQQ B, Y0, Y0; TRUTH; NEXT
ROUTINE(different, const_different); VPCMPEQQ B, Y0, Y0; FALSITY; NEXT
ROUTINE(below, const_below); B_IS_ABOVE; TRUTH; NEXT
ROUTINE(notBelow, const_notBelow); B_IS_ABOVE; FALSITY; NEXT

ROUTINE(addInt, const_addInt); VPADDD B, Y0, Y0; NEXT
ROUTINE(subInt, const_subInt); VPSUBD B, Y0, Y0; NEXT
ROUTINE(mulInt, const_mulInt); VPMULLD B, Y0, Y0; NEXT
ROUTINE(shiftLeft, const_shiftLeft); SHIFT(VPSLLVD); NEXT
ROUTINE(shiftRight, const_shiftRight); SHIFT(VPSRLVD); NEXT
ROUTINE(shiftRightInt, const_shiftRightInt); SHIFT(VPSRAVD); NEXT
ROUTINE(lessInt, const_lessInt); B_IS_GREATER; TRUTH; NEXT
ROUTINE(notLessInt, const_notLessInt); B_IS_GREATER; FALSITY; NEXT
ROUTINE(minInt, const_minInt); VPMINSD B, Y0, Y0; NEXT
ROUTINE(maxInt, const_maxInt); VPMAXSD B, Y0, Y0; NEXT
ROUTINE(minUint, const_minUint); VPMINUD B, Y0, Y0; NEXT
ROUTINE(maxUint, const_maxUint); VPMAXUD B, Y0, Y0; NEXT
ROUTINE(intToFloat, const_intToFloat); VCVTDQ2PS Y0, Y0; NEXT
ROUTINE(uintToFloat, const_uintToFloat); TERM(3, Y1); VPOR Y1, Y0, Y0; VSUBPD Y1, Y0, Y0; NARROW; NEXT
ROUTINE(floatToInt, const_floatToInt); VCVTTPS2DQ Y0, Y0; BIT(31, Y1); VPCMPEQQ Y0, Y1, Y1; GIVE_UP_IF(Y1); NEXT

ROUTINE(add, const_add); VADDPS B, Y0, Y0; NEXT
ROUTINE(sub, const_sub); VSUBPS B, Y0, Y0; NEXT
ROUTINE(mul, const_mul); VMULPS B, Y0, Y0; NEXT
ROUTINE(div, const_div); VDIVPS B, Y0, Y0; VPAND Y14, Y0, Y0; NEXT
ROUTINE(fma, const_fma); VMOVDQU B, Y1; VMOVDQU C, Y2; WIDEN(Y0, X0); WIDEN(Y1, X1); WIDEN(Y2, X2); VMULPD Y1, Y0, Y0; VADDPD Y2, Y0, Y0; NARROW; NEXT
ROUTINE(negate, const_negate); BIT(31, Y1); VPXOR Y1, Y0, Y0; NEXT
ROUTINE(abs, const_abs); BIT(31, Y1); VPANDN Y0, Y1, Y0; NEXT
ROUTINE(floor, const_floor); VROUNDPS $9, Y0, Y0; NEXT
ROUTINE(fract, const_fract); VROUNDPS $9, Y0, Y1; VSUBPS Y1, Y0, Y0; NEXT
ROUTINE(sqrt, const_sqrt); VSQRTPS Y0, Y0; NEXT
ROUTINE(inverseSqrt, const_inverseSqrt); WIDEN(Y0, X0); VSQRTPD Y0, Y0; TERM(9, Y1); VDIVPD Y0, Y1, Y0; NARROW; NEXT
ROUTINE(least, const_least); EXTREME(VMINPS); NEXT
ROUTINE(greatest, const_greatest); EXTREME(VMAXPS); NEXT
ROUTINE(edge, const_edge); VMOVDQU B, Y1; VCMPPS $5, Y0, Y1, Y0; TRUTH; VCVTDQ2PS Y0, Y0; NEXT
ROUTINE(sine, const_sine); ANGLE; WHOLE; SERIES; NEXT
ROUTINE(cosine, const_cosine); ANGLE; TERM(2, Y3); VADDPD Y3, Y1, Y1; WHOLE; VSUBPD Y3, Y1, Y1; SERIES; NEXT

ROUTINE(equal, const_equal); COMPARE(0); NEXT
ROUTINE(unequal, const_unequal); COMPARE(4); NEXT
ROUTINE(less, const_less); COMPARE(1); NEXT
ROUTINE(atMost, const_atMost); COMPARE(2); NEXT
ROUTINE(notLess, const_notLess); COMPARE(5); NEXT
ROUTINE(notAtMost, const_notAtMost); COMPARE(6); NEXT
ROUTINE(unordered, const_unordered); COMPARE(3); NEXT

GLOBL routines<>(SB), NOPTR, $(const_opCount*8)

DATA evens<>+0(SB)/8, $0x0000000200000000
DATA evens<>+8(SB)/8, $0x0000000600000004
GLOBL evens<>(SB), RODATA|NOPTR, $16

// func Run(steps []Step, file []uint64, active uint64) (done int)
TEXT ·Run(SB), 0, $0-64
	MOVQ steps_base+0(FP), SI
	MOVQ file_base+24(FP), DI
	MOVQ active+48(FP), AX
	VMOVQ AX, X12
	VPBROADCASTQ X12, Y12
	VPCMPEQD Y13, Y13, Y13
	VPSRLQ $32, Y13, Y14
	VPSRLQ $63, Y13, Y13
	VMOVDQU evens<>(SB), X11
	LEAQ ·shifts(SB), R12

	// Only the chunks from the first active lane to the last are done.
	BSFQ AX, BX
	ANDQ $-const_Chunk, BX
	SHLQ $3, BX
	BSRQ AX, CX
	LEAQ 8(CX*8), CX
	XORL DX, DX
	XORL R13, R13

step:
	MOVL Step_D(SI), R8
	MOVL Step_A(SI), R9
	MOVL Step_B(SI), R10
	MOVL Step_C(SI), R11
	ADDQ DI, R8
	ADDQ DI, R9
	ADDQ DI, R10
	ADDQ DI, R11
	MOVL Step_Op(SI), AX
	LEAQ routines<>(SB), R15
	MOVQ (R15)(AX*8), R15
	MOVQ BX, AX
	CALL R15
	TESTQ DX, DX
	JNE end
	ADDQ $Step__size, SI
	INCQ R13
	CMPQ R13, steps_len+8(FP)
	JB step

end:
	VZEROUPPER
	MOVQ R13, done+56(FP)
	RET

// func Where(row []uint64) (set uint64)
TEXT ·Where(SB), NOSPLIT, $0-32
	MOVQ row_base+0(FP), SI
	MOVQ row_len+8(FP), CX
	XORL AX, AX

next:
	VMOVDQU -32(SI)(CX*8), Y0
	VPSLLQ $63, Y0, Y0
	VMOVMSKPD Y0, BX
	SHLQ $4, AX
	ORQ BX, AX
	SUBQ $4, CX
	JA next
	VZEROUPPER
	MOVQ AX, set+24(FP)
	RET

// func Available() bool
TEXT ·Available(SB), NOSPLIT, $0-1
	MOVB $0, ret+0(FP)
	MOVL $1, AX
	CPUID
	NOTL CX
	TESTL $(3<<27), CX // AVX, and XGETBV
	JNE no
	XORL CX, CX
	XGETBV
	NOTL AX
	TESTL $6, AX // the system saves the registers
	JNE no
	MOVL $7, AX
	XORL CX, CX
	CPUID
	BTL $5, BX // AVX2
	SETCS ret+0(FP)

no:
	RET
