// Package reflection describes what a module asks of its host: entry points, inputs and
// outputs, descriptors, and push and specialization constants, with the layout of each.
//
// Sizes that depend on specialization constants are given for their default values.
package reflection

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/goshade/goshade/internal/spv/analysis"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// Module is the description of a module.
type Module struct {
	EntryPoints   []EntryPoint
	Descriptors   []Variable // by set and binding
	PushConstants []Variable
	ShaderRecords []Variable              // the shader record buffers of ray tracing
	Uniforms      []Variable              // OpenGL's, outside blocks; atomic counters too
	SpecConstants []analysis.SpecConstant // by SpecID
	// Pointees lists the types behind physical pointers. Only through them can a type hold itself.
	Pointees []*analysis.Type
}

// EntryPoint describes an entry point.
type EntryPoint struct {
	analysis.EntryPoint
	WorkgroupSize   []analysis.Extent // three, or none
	Inputs, Outputs []Variable
}

// Variable describes a variable outside functions.
type Variable struct {
	analysis.Variable
	Used bool // a function that an entry point can call names it
}

type reflector struct {
	Module
	info  *analysis.Info
	calls analysis.CallGraph

	visited  map[*analysis.Type]bool // in the search for pointees
	pointees map[*analysis.Type]bool
}

// Of describes a module. If entry is not empty, only entry points of that name count.
func Of(m *ir.Module, entry string) (*Module, error) {
	r := &reflector{info: analysis.New(m), visited: map[*analysis.Type]bool{}, pointees: map[*analysis.Type]bool{}}
	r.calls.Build(m)
	var roots []ir.ID
	for _, e := range analysis.EntryPoints(m) {
		if entry == "" || e.Name == entry {
			r.EntryPoints, roots = append(r.EntryPoints, r.entryPoint(e)), append(roots, e.Function)
		}
	}
	if entry != "" && len(r.EntryPoints) == 0 {
		return nil, fmt.Errorf("the module has no entry point named %q", entry)
	}
	r.calls.Reach(roots...)
	for _, id := range m.Sections[ir.Globals] {
		if analysis.IsGlobalVariable(m, id) {
			r.resource(id)
		}
	}
	for i := 0; i < len(r.Pointees); i++ { // one may lead to more
		r.findPointees(r.Pointees[i])
	}
	slices.SortStableFunc(r.Descriptors, func(a, b Variable) int {
		return cmp.Or(cmp.Compare(a.Set.Value, b.Set.Value), cmp.Compare(a.Binding.Value, b.Binding.Value))
	})
	r.SpecConstants = r.info.SpecConstants()
	slices.SortStableFunc(r.SpecConstants, func(a, b analysis.SpecConstant) int { return cmp.Compare(a.SpecID, b.SpecID) })
	if err := r.info.Err(); err != nil {
		return nil, err
	}
	return &r.Module, nil
}

func (r *reflector) entryPoint(declared analysis.EntryPoint) EntryPoint {
	m, e := r.info.Module, EntryPoint{EntryPoint: declared}
	r.calls.Reach(e.Function)
	for _, id := range e.Interface {
		switch class := grammar.StorageClass(m.Arg(id, 0)); {
		case !analysis.IsGlobalVariable(m, id):
		case class == grammar.StorageClassInput:
			r.add(&e.Inputs, r.info.Variable(id))
		case class == grammar.StorageClassOutput:
			r.add(&e.Outputs, r.info.Variable(id))
		}
	}
	slices.SortStableFunc(e.Inputs, byLocation)
	slices.SortStableFunc(e.Outputs, byLocation)
	if size, found := r.info.WorkgroupSize(declared); found {
		e.WorkgroupSize = size[:]
	}
	return e
}

// byLocation puts what has no location last.
func byLocation(a, b Variable) int {
	key := func(v Variable) uint64 {
		if !v.Location.Set {
			return 1 << 63
		}
		return uint64(v.Location.Value)<<16 | uint64(v.Component.Value&0xffff)
	}
	return cmp.Compare(key(a), key(b))
}

// resource files a global variable under what it is to the host, if anything.
func (r *reflector) resource(id ir.ID) {
	switch grammar.StorageClass(r.info.Module.Arg(id, 0)) {
	case grammar.StorageClassPushConstant:
		r.add(&r.PushConstants, r.info.Variable(id))
	case grammar.StorageClassShaderRecordBufferKHR:
		r.add(&r.ShaderRecords, r.info.Variable(id))
	case grammar.StorageClassAtomicCounter:
		r.add(&r.Uniforms, r.info.Variable(id))
	case grammar.StorageClassUniformConstant, grammar.StorageClassUniform, grammar.StorageClassStorageBuffer, grammar.StorageClassTileAttachmentQCOM:
		if v := r.info.Variable(id); v.IsResource {
			r.add(&r.Descriptors, v)
		} else if v.Location.Set {
			r.add(&r.Uniforms, v)
		}
	}
}

func (r *reflector) add(list *[]Variable, v analysis.Variable) {
	*list = append(*list, Variable{v, r.calls.Reached(v.ID)})
	r.findPointees(v.Type)
}

func (r *reflector) findPointees(t *analysis.Type) {
	if t == nil || r.visited[t] {
		return
	}
	if r.visited[t] = true; t.Kind != analysis.Pointer {
		r.findPointees(t.Elem)
	} else if !r.pointees[t.Elem] {
		r.pointees[t.Elem], r.Pointees = true, append(r.Pointees, t.Elem)
	}
	for _, member := range t.Members {
		r.findPointees(member.Type)
	}
}
