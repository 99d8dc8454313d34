package marshal

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strconv"

	"github.com/goshade/goshade/internal/spv/analysis"
)

const tagKey = "shader"

// pairing matches a field of a Go struct with a member of a struct, or an element of a vector or a matrix.
type pairing struct{ field, part int }

// Field returns a field of a struct in a form that can be read, and set if the struct can,
// even if it is not exported: a shader written in Go shares such fields with its host.
func Field(v reflect.Value, i int) reflect.Value {
	if field := v.Field(i); field.CanInterface() {
		return field
	}
	field := addressable(v).Field(i)
	return reflect.NewAt(field.Type(), field.Addr().UnsafePointer()).Elem()
}

// addressable returns v, or a copy of it if it has no address.
func addressable(v reflect.Value) reflect.Value {
	if v.CanAddr() {
		return v
	}
	held := reflect.New(v.Type()).Elem()
	held.Set(v)
	return held
}

// dataFields lists those that are neither padding nor tagged to be skipped, and the exported ones among them.
func dataFields(host reflect.Type) (all, exported []reflect.StructField) {
	for field := range host.Fields() {
		if field.Name == "_" || field.Tag.Get(tagKey) == "-" {
			continue
		}
		if all = append(all, field); field.IsExported() {
			exported = append(exported, field)
		}
	}
	return all, exported
}

// isOnlyVector reports whether a Go struct stands for the vector that is the only member of t, and not for t.
func isOnlyVector(t *analysis.Type, host reflect.Type) bool {
	if len(t.Members) != 1 || t.Part(0).Kind != analysis.Vector || hasShaderLayout(host) {
		return false
	}
	all, exported := dataFields(host)
	return len(exported) > 1 || len(all) > 1 && isNumber(reflect.Zero(all[0].Type))
}

// pair matches the fields of a Go struct with the parts of t: by name, or in order if those have none.
func (m *Mapper) pair(t *analysis.Type, host reflect.Type) (list []pairing, err error) {
	if list, known := m.pairings[typePair{t, host}]; known {
		return list, nil
	}
	if slices.ContainsFunc(t.Members, func(member analysis.Member) bool { return member.Name != "" }) {
		list, err = m.pairByName(t, host)
	} else {
		list, err = pairInOrder(t, host)
	}
	if err == nil && len(list) == 0 && t.Parts() > 0 {
		err = fmt.Errorf("%v has no field that matches", host)
	}
	if err != nil {
		return nil, err
	}
	return remember(&m.pairings, typePair{t, host}, list), nil
}

// pairByName requires a member for each exported field. An unexported field takes one that is left, if it matches.
func (m *Mapper) pairByName(t *analysis.Type, host reflect.Type) (list []pairing, err error) {
	all, exported := dataFields(host)
	takers := make([]string, len(t.Members))
	for i, field := range exported {
		member, err := m.findMember(t, cmp.Or(field.Tag.Get(tagKey), field.Name))
		if err != nil && i < len(t.Members) && t.Members[i].Name == "" {
			member, err = i, nil
		}
		if err != nil {
			return nil, err
		} else if takers[member] != "" {
			return nil, fmt.Errorf("the fields %s and %s of %v both match %s", takers[member], field.Name, host, memberName(t, member))
		}
		takers[member], list = field.Name, append(list, pairing{field.Index[0], member})
	}
	for _, field := range all {
		if field.IsExported() {
			continue
		}
		if member, found := m.lookUp(t, cmp.Or(field.Tag.Get(tagKey), field.Name)); found && member != ambiguous && takers[member] == "" {
			takers[member], list = field.Name, append(list, pairing{field.Index[0], member})
		}
	}
	return list, nil
}

// pairInOrder takes all fields if their number is right, and otherwise the exported ones.
func pairInOrder(t *analysis.Type, host reflect.Type) (list []pairing, err error) {
	all, fields := dataFields(host)
	mayLeaveOut := t.Kind == analysis.Struct && len(all) == len(fields)
	if len(all) == t.Parts() {
		fields = all
	} else if len(fields) > t.Parts() || len(fields) < t.Parts() && !mayLeaveOut {
		return nil, fmt.Errorf("expected %d values, but %v has %d fields", t.Parts(), host, len(all))
	}
	for i, field := range fields {
		if number, err := strconv.Atoi(field.Tag.Get(tagKey)); err == nil && number >= 0 && number < t.Parts() {
			i = number
		}
		list = append(list, pairing{field.Index[0], i})
	}
	return list, nil
}
