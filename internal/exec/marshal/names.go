package marshal

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/goshade/goshade/internal/exec/job"
	"github.com/goshade/goshade/internal/spv/ir"
)

// Specialize converts values for a module's specialization constants, given by name or number.
func Specialize(module *ir.Module, values map[string]any) (set []job.SpecConstant, err error) {
	if len(values) == 0 {
		return nil, nil
	}
	declared := job.SpecConstants(module)
	var names []string
	for _, constant := range declared {
		names = append(names, cmp.Or(constant.Name, strconv.Itoa(int(constant.ID))))
	}
	for _, name := range slices.Sorted(maps.Keys(values)) {
		i := slices.IndexFunc(declared, func(c job.SpecConstant) bool { return c.Name == name || strconv.Itoa(int(c.ID)) == name })
		if i < 0 || name == "" {
			return nil, Unknown("specialization constant", name, slices.Values(names))
		}
		constant := declared[i]
		if slices.ContainsFunc(set, func(c job.SpecConstant) bool { return c.ID == constant.ID }) {
			return nil, fmt.Errorf("the specialization constant %s is set twice", name)
		}
		if constant.Bits, err = Number(constant.Scalar, values[name]); err != nil {
			return nil, Within(name, err)
		}
		set = append(set, constant)
	}
	return set, nil
}

// Find returns the one thing that a name stands for.
func Find(s *job.Shader, name string) (job.Target, error) {
	switch found := s.Find(name); len(found) {
	case 0:
		return job.Target{}, Unknown("variable", name, func(yield func(string) bool) {
			for t := range s.Targets() {
				if isPlain := t.Name == t.Variable.Name || !strings.Contains(t.Name, "."); isPlain && !yield(t.Name) {
					return
				}
			}
		})
	case 1:
		return found[0], nil
	default:
		return job.Target{}, fmt.Errorf("%q could mean a part of %s or of %s; be more precise", name, found[0].Variable.Name, found[1].Variable.Name)
	}
}
