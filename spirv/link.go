package spirv

import (
	"errors"
	"fmt"

	"github.com/goshade/goshade/internal/inspect/validate"
	"github.com/goshade/goshade/internal/pass/link"
	"github.com/goshade/goshade/internal/spv/target"
)

// Library is a valid module that is ready to be linked. It never changes, so any number of
// links and compilations may share it at once.
type Library link.Unit

// NewLibrary makes a library from a copy of the module. The name appears in messages.
func NewLibrary(name string, m *Module) (*Library, error) {
	if err := validate.Module(m.ir(), validate.Permissive(target.Any)); err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return (*Library)(link.NewUnit(name, m.ir().Clone())), nil
}

// LinkOptions controls [Link].
type LinkOptions struct {
	// Library keeps the exports, and lets imports stay unresolved. It is implied when no
	// input has an entry point.
	Library bool
}

// Link joins modules into a new one, which has all their entry points. Each import is resolved
// by the export with its name and type. Equal types and constants appear once, and what
// nothing reaches is left out.
//
// The error describes every symbol that is unresolved, mismatched or defined twice.
func Link(inputs []*Library, options *LinkOptions) (*Module, error) {
	units := make([]*link.Unit, len(inputs))
	for i, input := range inputs {
		if units[i] = (*link.Unit)(input); !units[i].Ready() {
			return nil, link.ErrNotReady
		}
	}
	if len(units) == 0 {
		return nil, errors.New("there is nothing to link")
	}
	module, failures := link.Join(units, link.Options{Library: orZero(options).Library})
	if module == nil {
		var all []error
		for _, failure := range failures {
			all = append(all, errors.New(failure.Where.String()+": "+failure.Text))
		}
		return nil, errors.Join(all...)
	}
	if err := validate.Module(module, validate.Permissive(target.Any)); err != nil {
		return nil, fmt.Errorf("the modules are not valid together: %w", err)
	}
	return wrap(module), nil
}
