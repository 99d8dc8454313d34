package ir_test

import (
	"bytes"
	"testing"

	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

func TestACloneFindsWhatWasInternedAndGrowsAlone(t *testing.T) {
	m := ir.New(grammar.V1_0)
	m.Capability(grammar.CapabilityShader)
	var constants []ir.ID
	for n := range uint32(1000) {
		constants = append(constants, m.ConstUint(n))
	}
	m.Name(constants[0], "zero")
	before, _ := m.Encode()

	twin := m.Clone()
	for n, id := range constants {
		if found := twin.ConstUint(uint32(n)); found != id {
			t.Fatalf("%d is %v in the clone, and %v in the module", n, found, id)
		}
	}
	for _, each := range []*ir.Module{twin, m} { // every list grows, and must not run into the next
		each.Capability(grammar.CapabilityInt64)
		each.Name(each.ConstFloat(1), "one")
		if unchanged, _ := m.Encode(); each == twin && !bytes.Equal(unchanged, before) {
			t.Error("changing the clone changed the module")
		}
	}
	want, _ := m.Encode()
	if got, _ := twin.Encode(); !bytes.Equal(got, want) {
		t.Error("the same additions gave different modules")
	}
}
