package marshal

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/goshade/goshade/internal/exec/job"
	"github.com/goshade/goshade/internal/spv/analysis"
	"github.com/goshade/goshade/internal/spv/ir"
)

// Specialize converts values for a module's specialization constants, given by name or number.
func Specialize(module *ir.Module, values map[string]any) (set []job.SpecConstant, err error) {
	if len(values) == 0 {
		return nil, nil
	}
	var names []string
	declared, given := map[string]analysis.SpecConstant{}, map[uint32]bool{}
	for _, constant := range slices.Backward(analysis.New(module).SpecConstants()) {
		number := strconv.FormatUint(uint64(constant.SpecID), 10)
		names, declared[number], declared[constant.Name] = append(names, cmp.Or(constant.Name, number)), constant, constant
	}
	slices.Reverse(names)
	for _, name := range slices.Sorted(maps.Keys(values)) {
		constant, found := declared[name]
		if !found || name == "" {
			return nil, Unknown("specialization constant", name, slices.Values(names))
		}
		if given[constant.SpecID] {
			return nil, fmt.Errorf("the specialization constant %s is set twice", name)
		}
		bits, err := Number(constant.Type.Scalar, values[name])
		if err != nil {
			return nil, Within(name, err)
		}
		given[constant.SpecID] = true
		set = append(set, job.SpecConstant{Override: analysis.Override{SpecID: constant.SpecID, Bits: bits}, Scalar: constant.Type.Scalar})
	}
	return set, nil
}

// Find returns the one thing that a name stands for.
func Find(s *job.Shader, name string) (job.Target, error) {
	switch found := s.Find(name); len(found) {
	case 0:
		return job.Target{}, Unknown("variable", name, func(yield func(string) bool) {
			for _, t := range s.Targets() {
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
