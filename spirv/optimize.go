package spirv

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/goshade/goshade/internal/base/diag"
	"github.com/goshade/goshade/internal/inspect/validate"
	"github.com/goshade/goshade/internal/pass"
	"github.com/goshade/goshade/internal/pass/opt"
	"github.com/goshade/goshade/internal/spv/ir"
	"github.com/goshade/goshade/internal/spv/target"
)

// OptimizeOptions controls [Module.Optimize]. The zero value optimizes for speed.
type OptimizeOptions struct {
	ForSize bool // prefer the smaller module: inline less, unroll nothing, and drop unused resources
	Strip   bool // remove names, source text and line marks

	// Spec sets the defaults of specialization constants, by name or by their number in
	// decimal. A value is a bool, or any Go number that is in the constant's range.
	Spec map[string]any
	// FreezeSpecs turns every specialization constant into a constant, and folds what follows.
	FreezeSpecs bool
}

// Optimize rewrites the module to do the same with less. It refuses an invalid module with
// a [*ValidationError], and returns the context's cause if that ends first. After any error
// the module is as it was.
func (m *Module) Optimize(ctx context.Context, options *OptimizeOptions) error {
	options = orZero(options)
	settings := opt.Options{Goal: opt.Speed, Strip: options.Strip, Freeze: options.FreezeSpecs}
	if options.ForSize {
		settings.Goal = opt.Size
	}
	for _, name := range slices.Sorted(maps.Keys(options.Spec)) {
		settings.Specs = append(settings.Specs, opt.Spec{Name: name, Value: fmt.Sprint(options.Spec[name])})
	}
	return m.rewrite(func(twin *ir.Module) error {
		err := (&pass.Rewrites{Optimize: settings}).Rewrite(ctx, twin, new(opt.Optimizer))
		return cmp.Or(context.Cause(ctx), err)
	})
}

// rewrite changes a copy of a valid module, which takes the module's place if it is valid too.
func (m *Module) rewrite(change func(*ir.Module) error) (err error) {
	lenient := validate.Permissive(target.Any)
	if err := m.validate(lenient); err != nil {
		return err
	}
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%w: %v", diag.ErrInternal, cause)
		}
	}()
	twin := m.ir().Clone()
	if err := change(twin); err != nil {
		return err
	}
	if err := wrap(twin).validate(lenient); err != nil {
		return fmt.Errorf("the rewritten module is invalid: %w", err)
	}
	(*ir.Handle)(m).Set(twin)
	return nil
}
