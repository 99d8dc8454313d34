package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/goshade/goshade/internal/inspect/validate"
	"github.com/goshade/goshade/internal/pass"
	"github.com/goshade/goshade/internal/pass/link"
	"github.com/goshade/goshade/internal/pass/opt"
	"github.com/goshade/goshade/internal/spv/asm"
	"github.com/goshade/goshade/internal/spv/ir"
	"github.com/goshade/goshade/internal/spv/target"
)

var optCommand = command{
	name:     "opt",
	operands: "IN",
	summary:  "Optimize, specialize, lower or strip a module",
	details:  "The module is validated before and after. Lowering comes first, whatever the order of the flags.",
	new:      func() action { return &optAction{output: "out.spv"} },
}

type optAction struct {
	source     sourceSettings
	output     string
	rewrites   pass.Rewrites
	edits      []func(*ir.Module) // done after the rewrites
	rules      validate.Options   // only what flags change
	printAfter []string
	timePasses bool
	times      []passTime // in the order of opt.Passes
}

type passTime struct {
	runs, changes int
	took          time.Duration
}

// rewriteFlags are those that compile has too.
func rewriteFlags(options *opt.Options, lowerings *pass.Lowerings) []flag {
	return []flag{
		constFlag("-O", "optimize for speed", &options.Goal, opt.Speed),
		constFlag("-Os", "optimize for size", &options.Goal, opt.Size),
		constFlag("-O0", "do not optimize", &options.Goal, opt.None),
		{"--lower", "LIST", "replace operations by plain arithmetic: all, packing, findMSB ...", lowerings.Add},
	}
}

func (a *optAction) flags() []flag {
	return slices.Concat([]flag{outputFlag(&a.output)}, rewriteFlags(&a.rewrites.Optimize, &a.rewrites.Lower), []flag{
		boolFlag("--strip", "remove names, source text and line marks", &a.rewrites.Optimize.Strip),
		{"--spec", "NAME=VALUE", "set the default of a specialization constant; NAME may be its id", a.addSpec},
		boolFlag("--canonicalize-ids", "number ids by what they are, so that modules compress well together", &a.rewrites.Optimize.CanonicalIDs),
		boolFlag("--freeze-specs", "turn all specialization constants into constants", &a.rewrites.Optimize.Freeze),
		{"--print-after", "PASS", "print the module to standard error whenever PASS changes it; may be all", a.addPrintAfter},
		boolFlag("--time-passes", "print the time that each pass takes to standard error", &a.timePasses),
	}, a.source.flags())
}

func (a *optAction) addSpec(text string) error {
	name, value, ok := strings.Cut(text, "=")
	if !ok {
		return fmt.Errorf("%q is not of the form NAME=VALUE", text)
	}
	a.rewrites.Optimize.Specs = append(a.rewrites.Optimize.Specs, opt.Spec{Name: name, Value: value})
	return nil
}

func (a *optAction) addPrintAfter(name string) error {
	switch passes := opt.Passes(); {
	case name == "all":
		a.printAfter = passes
	case slices.Contains(passes, name):
		a.printAfter = append(a.printAfter, name)
	default:
		return fmt.Errorf("unknown pass %q; the passes are %s", name, strings.Join(passes, ", "))
	}
	return nil
}

func (a *optAction) run(c *console, operands []string) error {
	path, module, err := a.load(c, operands)
	if err != nil {
		return err
	}
	return a.optimize(c, path, module)
}

func (a *optAction) load(c *console, operands []string) (path string, module *ir.Module, err error) {
	if path, err = oneInput(operands); err != nil {
		return "", nil, err
	}
	result, err := c.load(operands, &a.source)
	if err != nil {
		return "", nil, err
	}
	c.allowInPlace(operands, result)
	return path, result.Modules[0], nil
}

func (a *optAction) optimize(c *console, path string, module *ir.Module) error {
	var validator validate.Validator
	rules := validate.Permissive(link.EnvFor(module, a.source.envOr(target.Any)))
	rules.SkipBlockLayout, rules.MaxIDBound = a.rules.SkipBlockLayout, a.rules.MaxIDBound
	if err := validator.Validate(module, rules); err != nil {
		return inFile(path, err)
	}
	if err := a.rewrite(c, module); err != nil {
		return inFile(path, err)
	}
	for _, edit := range a.edits {
		edit(module)
	}
	if err := validator.Validate(module, rules); err != nil {
		if broken, ok := errors.AsType[*validate.Error](err); ok && broken.IsOverLimit() {
			return inFile(path, fmt.Errorf("the result would pass a limit: %w", err))
		}
		if len(a.rewrites.Optimize.Specs) > 0 || a.rewrites.Optimize.Freeze { // an array's length, say, may now be zero
			return inFile(path, fmt.Errorf("the module is not valid with these specialization values: %w", err))
		}
		return inFile(path, &crash{errors.New("the rewritten module is invalid: " + err.Error())})
	}
	return c.writeModule(a.output, module)
}

func (a *optAction) rewrite(c *console, module *ir.Module) error {
	passes := opt.Passes()
	if a.timePasses || a.printAfter != nil {
		a.times = make([]passTime, len(passes))
		a.rewrites.Optimize.Trace = func(name string, took time.Duration, snapshot func() *ir.Module) {
			total := &a.times[slices.Index(passes, name)]
			if total.runs, total.took = total.runs+1, total.took+took; snapshot == nil {
				return
			}
			if total.changes++; slices.Contains(a.printAfter, name) {
				fmt.Fprintf(c.stderr, "; after %s\n%s\n", name, asm.Text(snapshot(), asm.Style{}))
			}
		}
	}
	if err := a.rewrites.Rewrite(c.context(), module, new(opt.Optimizer)); err != nil || !a.timePasses {
		return err
	}
	fmt.Fprintf(c.stderr, "%-10s %6s %8s %10s\n", "pass", "runs", "changes", "ms")
	for i, total := range a.times {
		fmt.Fprintf(c.stderr, "%-10s %6d %8d %10.3f\n", passes[i], total.runs, total.changes, total.took.Seconds()*1e3)
	}
	return nil
}
