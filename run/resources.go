package run

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/goshade/goshade/gpu"
	"github.com/goshade/goshade/internal/exec/job"
	"github.com/goshade/goshade/internal/exec/marshal"
	"github.com/goshade/goshade/internal/spv/analysis"
	"github.com/goshade/goshade/internal/spv/ir"
	"github.com/goshade/goshade/spirv"
)

// resourceFields is a Go kernel's struct of resources, taken apart by its gpu tags. It may be nil.
type resourceFields struct {
	bound  []resourceField // named "SET.BINDING"
	pushed []resourceField // named as in the struct
	spec   []resourceField // named by their numbers

	written []writtenField
}

type resourceField struct {
	name, title string
	value       reflect.Value
}

// writtenField is a field whose resource the shader may change.
type writtenField struct {
	resourceField
	binding *job.Binding
}

func readResources(resources any) (*resourceFields, error) {
	if resources == nil {
		return nil, nil
	}
	v := reflect.ValueOf(resources)
	if v.Kind() != reflect.Pointer || v.IsNil() || v.Elem().Kind() != reflect.Struct {
		return nil, fmt.Errorf("the job's Resources must point to a struct, and cannot be this %T", resources)
	}
	fields := new(resourceFields)
	return fields, fields.add(v.Elem())
}

func (f *resourceFields) add(v reflect.Value) error {
	for declared := range v.Type().Fields() {
		field, tag := resourceField{title: declared.Name, value: marshal.Field(v, declared.Index[0])}, map[string]string{}
		for word := range strings.SplitSeq(declared.Tag.Get("gpu"), ",") {
			key, value, _ := strings.Cut(word, "=")
			tag[strings.TrimSpace(key)] = strings.TrimSpace(value)
		}
		number := func(key string) string {
			n, _ := strconv.ParseUint(tag[key], 0, 32) // the compiler has checked it
			return strconv.FormatUint(n, 10)
		}
		switch _, pushed := tag["push"]; {
		case declared.Name == "_":
		case pushed:
			field.name = declared.Name
			f.pushed = append(f.pushed, field)
		case tag["spec"] != "":
			field.name = number("spec")
			f.spec = append(f.spec, field)
		case tag["binding"] != "":
			field.name = number("set") + "." + number("binding")
			f.bound = append(f.bound, field)
		case declared.Type.Kind() == reflect.Struct && declared.Tag.Get("gpu") == "":
			if err := f.add(field.value); err != nil {
				return err
			}
		default:
			return fmt.Errorf("the field %s of %v has no gpu tag that says where it is bound", declared.Name, v.Type())
		}
	}
	return nil
}

// withSpec adds the fields' specialization constants to those that a job sets itself.
func (f *resourceFields) withSpec(module *spirv.Module, given map[string]any) map[string]any {
	if f == nil || len(f.spec) == 0 {
		return given
	}
	all, open := map[string]any{}, map[string]bool{}
	maps.Copy(all, given)
	for _, constant := range analysis.New((*ir.Handle)(module).Module()).SpecConstants() {
		number := strconv.FormatUint(uint64(constant.SpecID), 10)
		open[number] = given[number] == nil && given[constant.Name] == nil
	}
	for _, field := range f.spec {
		if open[field.name] {
			all[field.name] = field.value.Interface()
		}
	}
	return all
}

// assign adds the fields to the assignments for each binding, where Bind has left it alone.
func (f *resourceFields) assign(j *job.Job, assignments [][]assignment) error {
	if f == nil {
		return nil
	}
	var used []resourceField
	for _, field := range f.bound {
		found := j.Find(field.name)
		if len(found) == 0 || !found[0].Binding.Used || len(assignments[found[0].Binding.Index]) > 0 {
			continue
		}
		target, value := found[0], field.value.Interface()
		if target.Name = field.title; !target.Binding.Kind.IsBuffer() {
			value = nativeImages(field.value)
		}
		assignments[target.Binding.Index] = []assignment{{target, value}}
		if used = append(used, field); target.Binding.Written() {
			f.written = append(f.written, writtenField{field, target.Binding})
		}
	}
	if found := j.Find("push"); len(found) > 0 && found[0].Descriptor == analysis.DescriptorPushConstants && found[0].Used {
		list := &assignments[found[0].Binding.Index]
		*list = append(*list, f.pushConstants(found[0].Variable, *list)...)
	}
	return f.checkAliases(used)
}

func (f *resourceFields) pushConstants(block *job.Variable, given []assignment) (list []assignment) {
	taken := map[int]bool{}
	for _, a := range given {
		taken[a.Member] = true
	}
	members := block.Type.Members
	places := make([]int, len(f.pushed))
	for i, field := range f.pushed {
		places[i] = slices.IndexFunc(members, func(m analysis.Member) bool { return m.Name == field.name })
	}
	// Names may be stripped, or repeated by nested structs. Then a block with as many members is taken to be this struct's.
	namesTell := !slices.Contains(places, -1) && len(slices.Compact(slices.Sorted(slices.Values(places)))) == len(places)
	for i, field := range f.pushed {
		if namesTell || len(members) != len(f.pushed) {
			i = places[i]
		}
		if i >= 0 && !taken[i] && !taken[ir.NoMember] {
			list = append(list, assignment{job.Target{Variable: block, Member: i, Name: field.title}, field.value.Interface()})
		}
	}
	return list
}

// checkAliases refuses fields that share memory which the shader writes: each gets a copy of its own.
func (f *resourceFields) checkAliases(used []resourceField) error {
	for _, written := range f.written {
		start, end := extentOf(written.value)
		for _, other := range used {
			if from, to := extentOf(other.value); other.name != written.name && from < end && start < to {
				return fmt.Errorf("%s and %s share memory, which the shader writes; bind one Buffer or Texture to both", written.title, other.title)
			}
		}
	}
	return nil
}

func extentOf(v reflect.Value) (start, end uintptr) {
	if contents, isImage := gpu.ContentsOf(v.Interface()); isImage && len(contents.Floats) > 0 {
		v = reflect.ValueOf(contents.Floats[0])
	} else if isImage {
		v = reflect.ValueOf(contents.Uints)
	}
	switch v.Kind() {
	case reflect.Slice:
		return v.Pointer(), v.Pointer() + uintptr(v.Len())*v.Type().Elem().Size()
	case reflect.Pointer:
		return v.Pointer(), v.Pointer() + v.Type().Elem().Size()
	}
	return v.UnsafeAddr(), v.UnsafeAddr() + v.Type().Size()
}

// writeBack stores what the shader wrote in the fields, as a native run would have.
func (f *resourceFields) writeBack(j *job.Job) error {
	if f == nil {
		return nil
	}
	for _, field := range f.written {
		bound := j.Bound[field.binding.Index]
		if !field.binding.Kind.IsBuffer() {
			for i, native := range flatten(field.value) {
				storeNative(native, j.Images[bound.First+i])
			}
			continue
		}
		value := marshal.Value{Type: field.binding.Views[0].Type, Data: j.Buffers[bound.First].Data}
		if err := value.Update(field.value); err != nil {
			return marshal.Within(field.title, err)
		}
	}
	return nil
}
