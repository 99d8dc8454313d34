package driver

import (
	"github.com/goshade/goshade/internal/pass/link"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// link resolves the module's imports from the libraries.
func (c *Compiler) link(module *ir.Module) error {
	o := c.options
	if o.Language.Library {
		module.Capability(grammar.CapabilityLinkage) // even if it exports nothing
	}
	if len(o.Libraries) == 0 {
		link.NameOverloads(module)
		return nil
	}
	units := append([]*link.Unit{link.NewUnit(c.input.Name, module)}, o.Libraries...)
	linked, failures := link.Join(units, link.Options{Library: o.Language.Library, Dependencies: true})
	for _, failure := range failures {
		if failure.Unit != units[0] || c.files() == nil {
			failure.Pos = 0
		}
		c.list.Errorf(failure.Pos, "%s", failure.Text)
	}
	if linked == nil {
		return ErrRefused
	}
	*module = *linked
	return nil
}
