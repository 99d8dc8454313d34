package marshal

import (
	"cmp"
	"fmt"
	"iter"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/goshade/goshade/internal/base/diag"
	"github.com/goshade/goshade/internal/spv/analysis"
)

// memberName returns a member's name, or its number if the module has no names.
func memberName(t *analysis.Type, i int) string { return cmp.Or(t.Members[i].Name, strconv.Itoa(i)) }

func memberNames(t *analysis.Type) iter.Seq[string] {
	return func(yield func(string) bool) {
		for i := 0; i < len(t.Members) && yield(memberName(t, i)); i++ {
		}
	}
}

// findMember prefers an exact name, but ignores case and underscores to match Go's fields.
func findMember(t *analysis.Type, name string) (int, error) {
	for i := range t.Members {
		if memberName(t, i) == name {
			return i, nil
		}
	}
	plain := strings.ReplaceAll(name, "_", "")
	for i, member := range t.Members {
		if member.Name != "" && strings.EqualFold(strings.ReplaceAll(member.Name, "_", ""), plain) {
			return i, nil
		}
	}
	return 0, Unknown("member", name, memberNames(t))
}

// Unknown returns the error for a name that is not among those known.
func Unknown(what, name string, known iter.Seq[string]) error {
	if closest := diag.Closest(name, known); closest != "" {
		return fmt.Errorf("there is no %s %q; did you mean %s?", what, name, closest)
	}
	const mostListed = 20
	names := slices.Compact(slices.Collect(known))
	if len(names) > mostListed {
		names = append(names[:mostListed], "...")
	}
	if len(names) == 0 {
		return fmt.Errorf("there is no %s %q, nor any other", what, name)
	}
	return fmt.Errorf("there is no %s %q, only %s", what, name, strings.Join(names, ", "))
}

const tagKey = "shader"

func exportedFields(t reflect.Type) (fields []reflect.StructField) {
	for field := range t.Fields() {
		if field.IsExported() && field.Tag.Get(tagKey) != "-" {
			fields = append(fields, field)
		}
	}
	return fields
}

// isOnlyVector reports whether a Go struct stands for the vector that is the only member of t, and not for t.
func isOnlyVector(t *analysis.Type, structure reflect.Type) bool {
	return len(t.Members) == 1 && t.Part(0).Kind == analysis.Vector && len(exportedFields(structure)) > 1
}

// eachField pairs the fields of a Go struct with members: by name, or in order if those have none.
func eachField(t *analysis.Type, v reflect.Value, visit func(member int, field reflect.Value) error) error {
	fields := exportedFields(v.Type())
	if len(fields) == 0 && len(t.Members) > 0 {
		return fmt.Errorf("%v has no exported fields", v.Type())
	}
	for i, field := range fields {
		member, err := findMember(t, cmp.Or(field.Tag.Get(tagKey), field.Name))
		if err != nil && i < len(t.Members) && t.Members[i].Name == "" {
			member, err = i, nil
		}
		if err == nil {
			err = visit(member, v.FieldByIndex(field.Index))
		}
		if err != nil {
			return err
		}
	}
	return nil
}
