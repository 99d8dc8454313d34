package run

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/goshade/goshade/internal/exec/job"
	"github.com/goshade/goshade/internal/exec/marshal"
	"github.com/goshade/goshade/internal/inspect/reflection"
	"github.com/goshade/goshade/internal/spv/analysis"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// assignment is an entry of Job.Bind.
type assignment struct {
	job.Target
	value any
}

// binder lays out the values of jobs for one device.
type binder struct {
	backend job.Backend
	mapper  marshal.Mapper
}

func (b *binder) bind(j *job.Job, values map[string]any, fields *resourceFields) error {
	j.Bound, j.Data = make([]job.Range, len(j.Bindings)), make([][]byte, len(j.Variables))
	resources, inputs := make([][]assignment, len(j.Bindings)), map[*job.Variable][]assignment{}
	for _, name := range slices.Sorted(maps.Keys(values)) {
		switch t, err := marshal.Find(j.Shader, name); {
		case err != nil:
			return err
		case t.Binding != nil:
			resources[t.Binding.Index] = append(resources[t.Binding.Index], assignment{t, values[name]})
		case t.Class == grammar.StorageClassOutput:
			return fmt.Errorf("%s is an output, and cannot be bound", name)
		default:
			inputs[t.Variable] = append(inputs[t.Variable], assignment{t, values[name]})
		}
	}
	if err := fields.assign(j, resources); err != nil {
		return err
	}
	var problems []error
	for i, binding := range j.Bindings {
		problems = append(problems, b.bindResource(j, binding, resources[i]))
	}
	for i, v := range j.Variables {
		if v.Class == grammar.StorageClassInput && !v.IsBuiltIn() {
			problems = append(problems, b.bindInput(j, i, inputs[v]))
		}
	}
	if err := errors.Join(problems...); err != nil {
		return err
	}
	return allocateOutputs(j)
}

// sortAssignments puts the value of a whole variable before those of members, which change it.
func sortAssignments(list []assignment) error {
	slices.SortStableFunc(list, func(a, b assignment) int { return cmp.Compare(a.Member, b.Member) })
	for i := 1; i < len(list); i++ {
		if a, b := list[i-1], list[i]; a.Member == b.Member && (a.Member == ir.NoMember || a.Variable == b.Variable) {
			return fmt.Errorf("%s and %s name the same thing, and both are bound", a.Name, b.Name)
		}
	}
	return nil
}

// title names a variable in a message.
func title(v *job.Variable) string {
	if v.Name == v.Number || v.Number == "" {
		return v.Name
	}
	return v.Name + " (" + v.Number + ")"
}

func (b *binder) bindResource(j *job.Job, binding *job.Binding, list []assignment) error {
	v := binding.Views[0]
	if err := sortAssignments(list); err != nil {
		return err
	}
	switch {
	case len(list) > 0 || binding.Used && holdsLooseUniforms(v):
	case !binding.Used:
		return nil
	case binding.Kind == analysis.DescriptorSampler && v.Len() > 0:
		list = []assignment{{job.Target{Variable: v, Member: ir.NoMember}, nil}}
		if v.Arrayed {
			list[0].value = make([]Sampler, v.Len())
		}
	default:
		return fmt.Errorf("%s is not bound; it needs %s", title(v), needs(binding))
	}
	elements, err := elementsOf(v, list)
	if err != nil {
		return err
	}
	if !binding.Kind.IsBuffer() {
		return b.bindImages(j, binding, elements)
	}
	first := len(j.Buffers)
	j.Bound[binding.Index] = job.Range{First: first, Count: len(elements)}
	for i := range elements { // before any that references add
		j.Buffers = append(j.Buffers, &job.Buffer{Name: elementName(v, i), Writable: binding.Kind == analysis.DescriptorStorageBuffer})
	}
	for i, list := range elements {
		if err := b.fillBuffer(j, binding, j.Buffers[first+i], list); err != nil {
			return err
		}
	}
	return nil
}

func elementName(v *job.Variable, i int) string {
	if v.Arrayed {
		return fmt.Sprintf("%s[%d]", v.Name, i)
	}
	return v.Name
}

// elementsOf splits the value of an array of resources.
func elementsOf(v *job.Variable, list []assignment) (elements [][]assignment, err error) {
	if !v.Arrayed {
		return [][]assignment{list}, nil
	}
	whole := list[0]
	values, err := marshal.List(whole.value)
	if err == nil && (len(values) == 0 || v.Len() != 0 && len(values) != v.Len()) {
		err = fmt.Errorf("expected %d resources, but got %d", max(v.Len(), 1), len(values))
	}
	for i, value := range values {
		elements = append(elements, []assignment{{job.Target{Variable: whole.Variable, Member: ir.NoMember, Name: elementName(v, i)}, value}})
	}
	return elements, marshal.Within(whole.Name, err)
}

// leastSize returns the bytes that a block needs, and the stride of any runtime array at its end.
func leastSize(binding *job.Binding) (size, stride int) {
	for _, view := range binding.Views {
		if t := view.Type; view.Used && len(t.Members) > 0 {
			if last := t.Members[len(t.Members)-1]; last.Kind == analysis.Array && last.Len == 0 {
				stride = last.Stride
			}
			size = max(size, t.Size)
		}
	}
	return cmp.Or(size, stride), stride
}

func needs(binding *job.Binding) string {
	size, stride := leastSize(binding)
	what := fmt.Sprintf("%d bytes", size)
	switch {
	case binding.Kind == analysis.DescriptorSampler:
		what = "a sampler"
	case !binding.Kind.IsBuffer():
		what = "an image"
	case stride != 0:
		what = fmt.Sprintf("at least %d bytes, and %d for each further element", size, stride)
	}
	if v := binding.Views[0]; v.Arrayed && v.Len() > 0 {
		return fmt.Sprintf("a list of %d, each %s", v.Len(), what)
	} else if v.Arrayed {
		return "a list, each " + what
	}
	return what
}

// holdsLooseUniforms reports whether a block was gathered from uniforms written for OpenGL,
// where none has to be set.
func holdsLooseUniforms(v *job.Variable) bool {
	return !v.Arrayed && v.Type.StructName == reflection.DefaultBlockName
}

func initialValues(j *job.Job, v *job.Variable) (list []assignment) {
	if !holdsLooseUniforms(v) {
		return nil
	}
	values := reflection.InitialValues(j.Module, v.Type)
	for i, member := range v.Type.Members {
		if value := values[member.Name]; value != "" {
			list = append(list, assignment{job.Target{Variable: v, Member: i, Name: member.Name}, json.RawMessage(value)})
		}
	}
	return list
}

func (b *binder) fillBuffer(j *job.Job, binding *job.Binding, buffer *job.Buffer, list []assignment) error {
	v, raw := binding.Views[0], -1
	for _, a := range list {
		if held, ok := a.value.(resident); ok && len(list) > 1 {
			return fmt.Errorf("%s is a Buffer, so nothing else in %s can be bound", a.Name, v.Name)
		} else if ok {
			return marshal.Within(a.Name, b.bindBuffer(held.stored(), a, buffer))
		}
	}
	for _, a := range append(initialValues(j, v), list...) {
		if data, ok := a.value.([]byte); ok && a.Member == ir.NoMember {
			raw = len(data)
		}
		if _, err := b.mapper.Encode(j, buffer, a.Part().Offset, a.Part().Type, a.value); err != nil {
			return marshal.Within(a.Name, err)
		}
	}
	size, _ := leastSize(binding)
	if raw < 0 && len(buffer.Data) < v.Type.Size {
		if _, err := b.mapper.Encode(j, buffer, 0, v.Type, nil); err != nil {
			return marshal.Within(v.Name, err)
		}
	}
	if len(buffer.Data) < size || raw >= 0 && raw < size {
		return fmt.Errorf("%s has %d bytes, but needs %s", title(v), max(raw, len(buffer.Data)), needs(binding))
	}
	return nil
}
