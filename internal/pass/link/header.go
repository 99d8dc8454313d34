package link

import (
	"slices"

	"github.com/goshade/goshade/internal/spv/analysis"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// This file reconciles what each module says about itself as a whole.

func (l *linker) checkVersions() {
	first, newest := l.inputs[0], ""
	for _, in := range l.inputs {
		if version := in.module.Version; l.Dependencies && version > first.module.Version {
			l.errorf(in.base+1, "%s is SPIR-V %v, but %s is for %v; compile both for one target", in.name, version, first.name, first.module.Version)
		} else if version == l.m.Version {
			newest = in.name
		}
	}
	for _, id := range l.m.Sections[ir.Annotations] {
		if len(l.failures) == 0 && l.m.Version >= grammar.V1_4 && decorates(l.m, id, grammar.DecorationBufferBlock) {
			l.errorf(id, "the storage buffers of %s have a form that SPIR-V %v, the version of %s, has dropped; compile both for one target",
				l.nameOfUnit(id), l.m.Version, newest)
		}
	}
}

func decorates(m *ir.Module, id ir.ID, kind grammar.Decoration) bool {
	return m.Op(id) == grammar.OpDecorate && grammar.Decoration(m.Arg(id, 1)) == kind
}

// isWorkgroupSize reports whether an annotation makes a constant the WorkgroupSize built-in.
func isWorkgroupSize(m *ir.Module, id ir.ID) bool {
	return decorates(m, id, grammar.DecorationBuiltIn) && grammar.BuiltIn(m.Arg(id, 2)) == grammar.BuiltInWorkgroupSize &&
		m.Op(m.Arg(id, 0)) != grammar.OpVariable
}

func (l *linker) mergeMemoryModels() {
	m, first := l.m, ir.ID(0)
	m.Sections[ir.MemoryModel] = slices.DeleteFunc(m.Sections[ir.MemoryModel], func(id ir.ID) bool {
		if m.Op(id) != grammar.OpMemoryModel {
			return false
		}
		if first == 0 {
			first = id
			return false
		}
		a, b := grammar.AddressingModel(m.Arg(first, 0)), grammar.AddressingModel(m.Arg(id, 0))
		widens := min(a, b) == grammar.AddressingModelLogical && max(a, b) == grammar.AddressingModelPhysicalStorageBuffer64
		if a != b && !widens || m.Arg(first, 1) != m.Arg(id, 1) {
			l.errorf(id, "the addressing and memory models of %s are %v and %v, but those of %s are %v and %v",
				l.nameOfUnit(id), b, grammar.MemoryModel(m.Arg(id, 1)), l.nameOfUnit(first), a, grammar.MemoryModel(m.Arg(first, 1)))
		}
		m.Args(first)[0] = ir.Word(max(a, b))
		return true
	})
}

func (l *linker) checkEntryPoints() {
	type key struct {
		model grammar.ExecutionModel
		name  string
	}
	seen := map[key]ir.ID{}
	for _, id := range l.m.Sections[ir.EntryPoints] {
		entry := key{grammar.ExecutionModel(l.m.Arg(id, 0)), l.m.Text(id, 2)}
		if other := seen[entry]; other != 0 {
			l.errorf(id, "the %v entry point %s is defined twice: in %s and in %s", entry.model, entry.name, l.nameOfUnit(other), l.nameOfUnit(id))
		}
		seen[entry] = id
	}
}

// separateWorkgroupSizes stops one unit's WorkgroupSize constant from overriding the size of
// every kernel in the result: it becomes the size of that unit's own.
func (l *linker) separateWorkgroupSizes() {
	m := l.m
	kernels := slices.DeleteFunc(analysis.EntryPoints(m), func(e analysis.EntryPoint) bool { return !analysis.HasWorkgroups(e.Model) })
	m.Sections[ir.Annotations] = slices.DeleteFunc(m.Sections[ir.Annotations], func(id ir.ID) bool {
		if !isWorkgroupSize(m, id) {
			return false
		}
		foreign := func(kernel analysis.EntryPoint) bool { return l.inputs.of(kernel.Inst) != l.inputs.of(id) }
		at := slices.IndexFunc(kernels, foreign)
		if at < 0 {
			return false
		}
		for _, kernel := range kernels {
			if !foreign(kernel) && !l.fixWorkgroupSize(kernel.Function, m.Arg(id, 0)) {
				l.errorf(id, "its workgroup size is a specialization constant, which would apply to the kernel of %s too; "+
					"compile it for vulkan1.3, where each kernel has its own", l.nameOfUnit(kernels[at].Inst))
			}
		}
		return true
	})
}

func (l *linker) fixWorkgroupSize(kernel, size ir.ID) bool {
	operands := []ir.Word{kernel, ir.Word(grammar.ExecutionModeLocalSize)}
	for axis := range 3 {
		bits, known := l.m.ConstBits(l.m.Arg(size, axis))
		if operands = append(operands, ir.Word(bits)); !known {
			return false
		}
	}
	modes := l.m.Sections[ir.ExecutionModes]
	givesSize := func(id ir.ID) bool {
		mode := grammar.ExecutionMode(l.m.Arg(id, 1))
		return l.m.Arg(id, 0) == kernel && (mode == grammar.ExecutionModeLocalSize || mode == grammar.ExecutionModeLocalSizeId)
	}
	if at := slices.IndexFunc(modes, givesSize); at >= 0 {
		l.m.Define(modes[at], grammar.OpExecutionMode, 0, operands...)
	} else {
		l.m.Add(grammar.OpExecutionMode, 0, operands...)
	}
	return true
}
