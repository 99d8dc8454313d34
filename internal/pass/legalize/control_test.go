package legalize_test

import (
	"slices"
	"testing"

	"github.com/goshade/goshade"
	"github.com/goshade/goshade/internal/pass/legalize"
	"github.com/goshade/goshade/internal/pass/offsets"
	"github.com/goshade/goshade/internal/spv/flow"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
	"github.com/goshade/goshade/run"
)

const switches = `
	void main() {
		for (uint i = w[63]; i < 16u; i++) {
			uint t = 1u;
			switch (i) {
			case 0u: t += 2u;
			case 1u: case 9u: t *= 3u; if (i == 9u) break;
			default: for (uint k = 0u; k < i; k++) t += 5u;
			case 2u: t *= 7u; if (i == 10u) continue;
			case 3u:
				switch (t & 3u) { case 1u: t += 11u; case 2u: t *= 13u; if (i > 11u) continue; case 3u: t++; }
				break;
			case 4u: t = 40u;
			case 5u: t += 50u; w[i] = t; continue;
			case 6u: t = 60u;
			}
			w[i] = t;
		}
	}`

// eachEdge calls visit for each forward branch, with the function's tree.
func eachEdge(m *ir.Module, visit func(tree *flow.Tree, from, to int32)) {
	var tree flow.Tree
	for _, f := range m.Functions {
		tree.Build(m, f)
		for from := range int32(len(f.Blocks)) {
			for _, to := range tree.Succs(from) {
				if to > from {
					visit(&tree, from, to)
				}
			}
		}
	}
}

func TestNoCaseFallsIntoAnother(t *testing.T) {
	keepsWords(t, switches, nil, legalize.Always(legalize.RemoveFallThrough), func(m *ir.Module) {
		eachEdge(m, func(tree *flow.Tree, from, to int32) {
			header := tree.Nodes[to].Idom
			if tree.Nodes[header].Kind == flow.Switch && from != header && tree.Nodes[to].Owner == flow.None && slices.Contains(tree.Succs(header), to) {
				t.Errorf("block %d falls into case %d", from, to)
			}
		})
	})
}

func TestNoContinueStaysInASwitch(t *testing.T) {
	keepsWords(t, switches, nil, legalize.Always(legalize.ForwardContinues), func(m *ir.Module) {
		eachEdge(m, func(tree *flow.Tree, from, to int32) {
			if loop := tree.Nodes[to].Owner; loop != flow.None && tree.Nodes[loop].Continue == to && tree.BreakableAt(from) != loop {
				t.Errorf("block %d continues from inside a switch", from)
			}
		})
	})
}

func TestOnlyConstantsBehindSizesAreFrozen(t *testing.T) {
	const source = `
		layout(constant_id = 1) const int rows = 2;
		layout(constant_id = 2) const uint scale = 7u;
		void main() {
			uint a[rows * 2 + 1];
			for (int i = 0; i < a.length(); i++) a[i] = scale * uint(i + rows);
			w[0] = a[w[63] + 4u];
		}`
	freeze := func(m *ir.Module) {
		if frozen := legalize.FreezeSizes(m, true); len(frozen) != 1 || frozen[0].SpecID != 1 || frozen[0].Bits != 2 {
			t.Errorf("froze %v, want only constant 1", frozen)
		}
	}
	keepsWords(t, source, nil, legalize.Always(freeze), func(m *ir.Module) {
		wantGone(t, m, "OpSpecConstantOp")
		if !slices.ContainsFunc(m.Sections[ir.Globals], func(id ir.ID) bool { return m.Op(id) == grammar.OpSpecConstant }) {
			t.Error("the constant that sizes nothing is gone")
		}
	})
}

func TestIndexedStoresGoOnlyToWholeArrays(t *testing.T) {
	const source = `
		struct Inner { mat2x3 m[2]; };
		struct Outer { uint list[3]; Inner inner; };
		Outer all[2];
		void main() {
			uint z = w[63];
			uvec4 v = uvec4(1, 2, 3, 4);
			v[z + 2u] = 9u;
			all[1] = Outer(uint[](1u, 2u, 3u), Inner(mat2x3[](mat2x3(2.0), mat2x3(3.0))));
			all[z + 1u].list[z + 1u] = 7u;
			all[1].inner.m[z + 1u][z][z + 2u] = 5.0;
			for (uint i = 0u; i < 3u; i++) w[i] = v[i] + 16u * all[1].list[i] + 256u * uint(all[1].inner.m[1][0][i]);
		}`
	keepsWords(t, source, nil, legalize.Always(legalize.LocalizeIndexedStores), func(m *ir.Module) {
		for id := range m.All() {
			if m.Op(id) != grammar.OpStore || legalize.IsBufferClass(m.StorageClass(m.Type(m.Arg(id, 0)))) {
				continue
			}
			root, indexes := offsets.Path(m, m.Arg(id, 0))
			for i, index := range indexes {
				if !ir.IsConstant(m.Op(index)) && (i > 0 || m.Op(m.Pointee(m.Type(root))) != grammar.OpTypeArray) {
					t.Errorf("index %d of a store is not a constant", i)
				}
			}
		}
	})
}

func TestADeferredDemoteGivesTheSameFragments(t *testing.T) {
	before := compile(t, "test.frag", `#extension GL_EXT_demote_to_helper_invocation : require
		layout(location = 0) out vec4 o;
		void main() {
			if (gl_FragCoord.x < 1.0) demote;
			o = vec4(dFdx(gl_FragCoord.x * gl_FragCoord.y), dFdx(float(helperInvocationEXT())), 0, 1);
			if (gl_FragCoord.y > 1.0) return;
			o.z = 1.0;
		}`, goshade.NoOptimization)
	after := apply(t, before, legalize.DeferDemotes)
	wantGone(t, after, "OpDemoteToHelperInvocation")
	job := run.Job{Width: 2, Height: 2}
	wantSame(t, execute(t, after, job, "o"), execute(t, before, job, "o"))
}
