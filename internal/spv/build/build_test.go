package build_test

import (
	"slices"
	"testing"

	"github.com/goshade/goshade/internal/spv/build"
	"github.com/goshade/goshade/internal/spv/features"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
	"github.com/goshade/goshade/run"
	"github.com/goshade/goshade/spirv"
)

// kernel builds a compute shader that appends words to a buffer.
type kernel struct {
	ir.Builder
	flow       build.Flow
	out, count ir.ID
}

func (k *kernel) put(value ir.ID) {
	word, at := k.Int(32, false), k.Load(k.count)
	k.Store(k.Emit(grammar.OpAccessChain, k.Pointer(grammar.StorageClassStorageBuffer, word), k.out, k.ConstUint(0), at), build.Convert(&k.Builder, value, word))
	k.Store(k.count, build.Binary(&k.Builder, build.Add, at, k.ConstUint(1)))
}

// number returns an integer that is no constant.
func (k *kernel) number(width int, signed bool, bits uint64) ir.ID {
	return k.Emit(grammar.OpCopyObject, k.Int(width, signed), k.Const(k.Int(width, signed), bits))
}

func wantWords(t *testing.T, body func(k *kernel, b *ir.Builder), want ...uint32) {
	t.Helper()
	k := new(kernel)
	k.Attach(ir.New(grammar.V1_3))
	k.flow.Reset(&k.Builder)
	k.Capability(grammar.CapabilityShader)
	k.Add(grammar.OpMemoryModel, 0, ir.Word(grammar.AddressingModelLogical), ir.Word(grammar.MemoryModelGLSL450))
	array := k.Add(grammar.OpTypeRuntimeArray, 0, k.Int(32, false))
	block := k.Add(grammar.OpTypeStruct, 0, array)
	k.out = k.Add(grammar.OpVariable, k.Pointer(grammar.StorageClassStorageBuffer, block), ir.Word(grammar.StorageClassStorageBuffer))
	k.Decorate(array, grammar.DecorationArrayStride, 4)
	k.Decorate(block, grammar.DecorationBlock)
	k.DecorateMember(block, 0, grammar.DecorationOffset, 0)
	k.Decorate(k.out, grammar.DecorationDescriptorSet, 0)
	k.Decorate(k.out, grammar.DecorationBinding, 0)
	main := k.Begin(k.Reserve(), k.Intern(grammar.OpTypeFunction, 0, k.Void()), 0).ID
	k.Start(k.NewLabel())
	k.count = k.Local(k.Int(32, false))
	k.Store(k.count, k.ConstUint(0))
	if body(k, &k.Builder); k.Current() != 0 {
		k.Emit(grammar.OpReturn, 0)
	}
	k.End()
	k.Add(grammar.OpEntryPoint, 0, ir.AppendText([]ir.Word{ir.Word(grammar.ExecutionModelGLCompute), main}, "main")...)
	k.Add(grammar.OpExecutionMode, 0, main, ir.Word(grammar.ExecutionModeLocalSize), 1, 1, 1)
	features.Declare(k.Module)

	var got []uint32
	result, err := run.CPU().Run(t.Context(), run.Job{Module: (*spirv.Module)(k.Handle()), Bind: map[string]any{"0.0": make([]uint32, len(want))}})
	if err == nil {
		err = result.Read("0.0", &got)
	}
	if err != nil || !slices.Equal(got, want) {
		t.Errorf("got %#x, want %#x: %v", got, want, err)
	}
}

func TestLoopsAndSwitchesTakeTheirBranches(t *testing.T) {
	wantWords(t, func(k *kernel, b *ir.Builder) {
		flow, i := &k.flow, k.Local(k.Int(32, false))
		k.Store(i, k.ConstUint(0))
		loop := flow.Loop()
		flow.Body()
		flow.Switch(k.Module, k.Load(i), 3, 1, []build.Case{{Value: 1, Arm: 0}, {Value: 2, Arm: 2}}, 0)
		flow.Arm()
		k.put(k.ConstUint(10)) // which falls through
		flow.Arm()
		k.put(k.ConstUint(20))
		flow.Break(flow.BreakTarget())
		flow.Arm()
		flow.Continue(loop)
		flow.End()
		k.put(k.Load(i))
		flow.Continuing()
		k.Store(i, build.Binary(b, build.Add, k.Load(i), k.ConstUint(1)))
		flow.RepeatUnless(build.Binary(b, build.Equal, k.Load(i), k.ConstUint(3)))
		flow.End()
	}, 20, 0, 10, 20, 1)
}

func TestNoBlockIsOpenAfterAConstructThatNothingLeaves(t *testing.T) {
	wantWords(t, func(k *kernel, _ *ir.Builder) {
		no := k.Const(k.Bool(), 0)
		k.flow.IfElse(k.flow.Lazily(k.Module, no, true, no, func() ir.ID { k.put(k.ConstUint(1)); return no }), 0)
		k.Emit(grammar.OpReturn, 0)
		k.flow.Else()
		k.put(k.ConstUint(2))
		k.Emit(grammar.OpReturn, 0)
		if k.flow.End(); k.Current() != 0 {
			t.Error("a block is open")
		}
	}, 2)
}

func TestIntegersKeepTheirOwnSignedness(t *testing.T) {
	wantWords(t, func(k *kernel, b *ir.Builder) {
		signed, unsigned, wide := k.number(8, true, 0xf0), k.number(8, false, 0xf0), k.number(64, true, 0xff<<36)
		k.put(signed)
		k.put(build.Convert(b, unsigned, k.Int(16, true)))
		k.put(build.Unary(b, build.Negate, unsigned))
		k.put(build.Binary(b, build.Less, signed, k.Const(k.Type(signed), 1)))
		k.put(build.Call(b, build.Max, unsigned, k.Const(k.Type(unsigned), 1)))
		k.put(build.ExtractBits(b, signed, k.ConstInt(3), k.ConstInt(2)))
		k.put(build.ReverseBits(b, unsigned))
		k.put(build.HighestBit(b, k.Type(signed), signed))
		k.put(build.LowestBit(b, k.Type(wide), wide))
		k.put(build.CountBits(b, k.Type(wide), wide))
		pair := build.Splat(b, k.Vector(k.Int(32, true), 2), k.ConstInt(-3))
		k.put(build.Dot(b, pair, pair))
	}, 0xfffffff0, 0xf0, 0x10, 1, 0xf0, 0xfffffffe, 0x0f, 3, 36, 8, 18)
}
