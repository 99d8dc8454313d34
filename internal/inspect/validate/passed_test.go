package validate

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// Each of these is valid, and so is cached before its copy is checked.
var computations = example{
	globals: `%minus = OpConstant %int -1  %pair = OpTypeStruct %float %int  %floats = OpTypeArray %float %3u
		%toPair = OpTypePointer Private %pair  %toFloats = OpTypePointer Private %floats  %private = OpTypePointer Private %float
		%p = OpVariable %toPair Private  %q = OpVariable %toFloats Private`,
	body: `%n = OpIAdd %int %i %i  %u = OpBitcast %uint %n  %g = OpConvertSToF %float %n
		%a = OpAccessChain %private %p %0u  %b = OpAccessChain %private %q %n  %c = OpAccessChain %private %q %i
		%d = OpVectorShuffle %vec2 %v2 %v3 0 4  %e = OpCompositeExtract %float %m 1 2  %h = OpCompositeConstruct %vec3 %v2 %f
		%j = OpMatrixTimesVector %vec3 %m %v2  %k = OpDot %float %v3 %j  %l = OpFOrdLessThan %bool %f %g  %o = OpSelect %int %l %i %n
		%r = OpExtInst %vec3 %glsl Cross %v3 %h  %s = OpExtInst %float %glsl Length %v2  %t = OpVectorExtractDynamic %float %v4 %u`,
}

func TestTheCacheChangesNoVerdict(t *testing.T) {
	original, random := computations.module(t), rand.New(rand.NewPCG(5, 6))
	var v Validator
	if err := v.Validate(original, computations.options()); err != nil {
		t.Fatal(err)
	}
	refused := 0
	const rounds = 10000
	for range rounds {
		m := original.Clone()
		block := &m.Functions[0].Blocks[0]
		last := len(block.Insts) - 1
		twin := m.Copy(m, block.Insts[random.IntN(last)])
		block.Insts = slices.Insert(block.Insts, last, twin)
		anyID, args := ir.ID(1+random.IntN(m.Len()-1)), slices.Clone(m.Args(twin))
		if n := random.IntN(len(args) + 1); n == len(args) {
			m.SetType(twin, anyID)
		} else {
			if args[n] = anyID; !m.Kinds(twin)[n].IsID() {
				args[n] = ir.Word(random.IntN(8))
			}
			m.Define(twin, m.Op(twin), m.Type(twin), args...)
		}
		quick := v.Validate(m, computations.options())
		m.DefineRaw(m.Reserve(), grammar.OpNop, 0, nil, nil) // turns the fast paths off
		if full := v.Validate(m, computations.options()); fmt.Sprint(quick) != fmt.Sprint(full) {
			t.Fatalf("%v with the cache, %v without", quick, full)
		} else if full != nil {
			refused++
		}
	}
	if refused < rounds/2 || refused > rounds-rounds/50 {
		t.Errorf("%d of %d were refused, so one of the verdicts is hardly tested", refused, rounds)
	}
}

func TestCachedRulesAskOnlyAboutTypes(t *testing.T) {
	const aboutValues = constant | executionScope | memoryScope | semantics
	for op, r := range rules {
		if r == nil || !isCacheable(grammar.Op(op)) {
			continue
		}
		if r.place == global || r.place == structural || !grammar.Op(op).Info().HasType {
			t.Errorf("%v is no computation", grammar.Op(op))
		}
		hasLiterals := op == int(grammar.OpExtInst) || op == int(grammar.OpVectorShuffle) || op == int(grammar.OpCompositeExtract) || op == int(grammar.OpCompositeInsert)
		if hasLiterals != slices.ContainsFunc(grammar.Op(op).Info().Operands, func(o grammar.Operand) bool { return o.Kind != grammar.KindIdRef }) {
			t.Errorf("signatureOf mistakes the operands of %v", grammar.Op(op))
		}
		if r.limit != nil || slices.ContainsFunc(append(slices.Clip(r.operands), r.rest), func(w want) bool { return w&aboutValues != 0 }) {
			t.Errorf("the rule of %v reads more than a signature holds", grammar.Op(op))
		}
	}
}
