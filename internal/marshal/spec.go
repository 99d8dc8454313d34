package marshal

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/goshade/goshade/internal/ir"
	"github.com/goshade/goshade/internal/job"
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
