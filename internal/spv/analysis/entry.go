package analysis

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// EntryPoint describes an OpEntryPoint.
type EntryPoint struct {
	Inst      ir.ID
	Function  ir.ID
	Model     grammar.ExecutionModel
	Name      string
	Interface []ir.ID
}

// EntryPoints lists a module's entry points.
func EntryPoints(m *ir.Module) (list []EntryPoint) {
	for _, id := range m.Sections[ir.EntryPoints] {
		if args := m.Args(id); m.Op(id) == grammar.OpEntryPoint && len(args) > 2 {
			name, listed := ir.ReadText(args[2:])
			list = append(list, EntryPoint{id, args[1], grammar.ExecutionModel(args[0]), name, slices.Clone(listed)})
		}
	}
	return list
}

// FindEntryPoint returns the one entry point of that name, which may be empty if the module has only one.
// A suffix, as in "main:frag", tells apart those of one name.
func FindEntryPoint(m *ir.Module, name string) (EntryPoint, error) {
	var names []string
	var found []EntryPoint
	for _, e := range EntryPoints(m) {
		if names = append(names, e.Name); name == "" || name == e.Name || name == e.Name+":"+e.Stage() {
			found = append(found, e)
		}
	}
	switch {
	case len(found) == 1:
		return found[0], nil
	case len(names) == 0:
		return EntryPoint{}, errors.New("the module has no entry point")
	case len(found) == 0:
		return EntryPoint{}, fmt.Errorf("the module has no entry point %q, only %s", name, strings.Join(names, ", "))
	case name == "":
		return EntryPoint{}, fmt.Errorf("name one of the module's entry points: %s", strings.Join(names, ", "))
	}
	return EntryPoint{}, fmt.Errorf("the module has entry points named %q for several stages; add one, as in %s:%s", name, name, found[0].Stage())
}

// Stage returns the file suffix of the entry point's stage.
func (e EntryPoint) Stage() string {
	switch model := e.Model; {
	case model <= grammar.ExecutionModelGLCompute:
		return [...]string{"vert", "tesc", "tese", "geom", "frag", "comp"}[model]
	case model >= grammar.ExecutionModelRayGenerationKHR && model <= grammar.ExecutionModelCallableKHR:
		return [...]string{"rgen", "rint", "rahit", "rchit", "rmiss", "rcall"}[model-grammar.ExecutionModelRayGenerationKHR]
	case model == grammar.ExecutionModelTaskEXT, model == grammar.ExecutionModelTaskNV:
		return "task"
	case model == grammar.ExecutionModelMeshEXT, model == grammar.ExecutionModelMeshNV:
		return "mesh"
	}
	return "kernel"
}

// Mode returns the operands of one of the entry point's execution modes.
func (e EntryPoint) Mode(m *ir.Module, mode grammar.ExecutionMode) (operands []ir.Word, found bool) {
	for _, id := range m.Sections[ir.ExecutionModes] {
		args := m.Args(id)
		if ir.SectionOf(m.Op(id)) == ir.ExecutionModes && len(args) >= 2 && args[0] == e.Function && grammar.ExecutionMode(args[1]) == mode {
			return args[2:], true
		}
	}
	return nil, false
}

// HasWorkgroups reports whether a stage's invocations come in workgroups.
func HasWorkgroups(model grammar.ExecutionModel) bool {
	switch model {
	case grammar.ExecutionModelGLCompute, grammar.ExecutionModelKernel, grammar.ExecutionModelTaskEXT, grammar.ExecutionModelMeshEXT,
		grammar.ExecutionModelTaskNV, grammar.ExecutionModelMeshNV:
		return true
	}
	return false
}

// WorkgroupSize returns an entry point's workgroup size, if it has one. A constant that is the
// WorkgroupSize built-in takes precedence over the LocalSize and LocalSizeId modes.
func (a *Info) WorkgroupSize(e EntryPoint) (size [3]Extent, found bool) {
	m := a.Module
	if !HasWorkgroups(e.Model) {
		return size, false
	}
	if id := a.WorkgroupSizeConstant(); id != 0 {
		op, args := m.Op(id), m.Args(id)
		for axis, value := range a.Value(id) {
			size[axis] = Extent{Value: value, Specialized: ir.IsSpecConstant(op)}
			if (op == grammar.OpConstantComposite || op == grammar.OpSpecConstantComposite) && len(args) == len(size) {
				size[axis] = a.Extent(args[axis])
			}
		}
		return size, true
	}
	if args, _ := e.Mode(m, grammar.ExecutionModeLocalSizeId); len(args) == len(size) {
		return [3]Extent{a.Extent(args[0]), a.Extent(args[1]), a.Extent(args[2])}, true
	}
	if args, _ := e.Mode(m, grammar.ExecutionModeLocalSize); len(args) == len(size) {
		return [3]Extent{{Value: uint64(args[0])}, {Value: uint64(args[1])}, {Value: uint64(args[2])}}, true
	}
	return size, false
}

// WorkgroupSizeConstant returns the constant that is the WorkgroupSize built-in, or zero.
func (a *Info) WorkgroupSizeConstant() ir.ID {
	for _, id := range slices.Backward(a.Module.Sections[ir.Globals]) {
		if op := a.Module.Op(id); !ir.IsConstant(op) && !ir.IsSpecConstant(op) {
			continue
		}
		if builtIn, ok := a.Index.Value(id, grammar.DecorationBuiltIn); ok && grammar.BuiltIn(builtIn) == grammar.BuiltInWorkgroupSize && len(a.Value(id)) == 3 {
			return id
		}
	}
	return 0
}
