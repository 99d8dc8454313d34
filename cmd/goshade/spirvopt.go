package main

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/goshade/goshade/internal/base/fileio"
	"github.com/goshade/goshade/internal/driver"
	"github.com/goshade/goshade/internal/pass/adjust"
	"github.com/goshade/goshade/internal/pass/opt"
	"github.com/goshade/goshade/internal/spv/analysis"
	"github.com/goshade/goshade/internal/spv/features"
	"github.com/goshade/goshade/internal/spv/ir"
)

var spirvOptCommand = command{
	name:     "spirv-opt",
	operands: "[IN] -o OUT",
	summary:  "Optimize a module, with spirv-opt's flags",
	details: "The flag for one of spirv-opt's passes runs the nearest of goshade's, in goshade's order.\n" +
		"One that would change the module's interface, and is not listed here, is an error.",
	release: spirvToolsVersion,
	new:     func() action { return new(spirvOptAction) },
}

// spirvOptAction translates its flags into those of opt.
type spirvOptAction struct {
	optAction
	named    opt.Pass
	prunes   bool // a named pass removes unused resources
	defaults []opt.Spec
	configs  []string
}

// pruning stands for the passes that also remove unused resources.
const pruning = opt.DeadCode | opt.Sweep

// namedPasses maps spirv-opt's passes to goshade's. The names in a row have spaces between them.
var namedPasses = [...]struct {
	passes opt.Pass
	names  string
}{
	{opt.Inline, "inline-entry-points-exhaustive inline-entry-points-opaque wrap-opkill"},
	{opt.Localize, "private-to-local"},
	{opt.Join | opt.Simplify, "cfg-cleanup merge-blocks merge-return eliminate-dead-branches"},
	{opt.Split, "scalar-replacement scalar-replacement= convert-local-access-chains reduce-load-size reduce-load-size="},
	{opt.Promote, "ssa-rewrite eliminate-local-multi-store eliminate-local-single-block eliminate-local-single-store copy-propagate-arrays"},
	{opt.Simplify, "ccp simplify-instructions strength-reduction redundancy-elimination local-redundancy-elimination combine-access-chains " +
		"eliminate-insert-extract eliminate-common-uniform fold-spec-const-op-composite code-sink loop-invariant-code-motion " +
		"loop-unswitch loop-fission= loop-fusion= loop-peeling loop-peeling-threshold="},
	{opt.DeadCode, "eliminate-dead-inserts vector-dce"},
	{pruning, "eliminate-dead-code-aggressive eliminate-dead-variables"},
	{opt.Sweep, "eliminate-dead-const eliminate-dead-functions eliminate-dead-members unify-const remove-duplicates"},
	{opt.Flatten, "if-conversion"},
	{opt.Promote | opt.Simplify | opt.Unroll, "loop-unroll loop-unroll-partial="},
}

// refusedPasses change a module's interface or its results, in ways that goshade has no pass for.
const refusedPasses = "amd-ext-to-khr convert-relaxed-to-half convert-to-sampled-image descriptor-array-scalar-replacement " +
	"descriptor-composite-scalar-replacement descriptor-scalar-replacement eliminate-dead-input-components fix-func-call-param " +
	"fix-storage-class graphics-robust-access interpolate-fixup legalize-multidim-array modify-maximal-reconvergence= relax-float-ops " +
	"replace-desc-array-access-using-var-index replace-invalid-opcode resolve-binding-conflicts split-combined-image-sampler " +
	"spread-volatile-semantics struct-packing= upgrade-memory-model workaround-1209"

func (a *spirvOptAction) flags() []flag {
	o := &a.rewrites.Optimize
	flags := slices.Concat([]flag{
		outputFlag(&a.output),
		a.source.envFlag(),
		constFlag("-O", "optimize for speed", &o.Goal, opt.Speed),
		constFlag("-Os", "optimize for size", &o.Goal, opt.Size),
		constFlag("--legalize-hlsl", "", &o.Goal, opt.Speed),
		listFlag("-Oconfig=", "FILE", "read more flags from FILE, in which # starts a comment", &a.configs),
		boolFlag("--strip-debug", "remove names, source text, lines and debug information", &o.Strip),
		boolFlag("--canonicalize-ids", "number ids by what they are, so that modules compress well together", &o.CanonicalIDs),
		boolFlag("--preserve-bindings", "keep resources that are not used", &o.PreserveBindings),
		boolFlag("--freeze-spec-const", "turn specialization constants into constants", &o.Freeze),
		{"--set-spec-const-default-value", `"ID:VALUE ..."`, "set the defaults of specialization constants", a.addDefaults},
		{"--switch-descriptorset=", "FROM:TO", "move the resources of one set to another", a.switchSet},
		a.editFlag("--compact-ids", "number ids without gaps", a.compactIDs),
		a.editFlag("--flatten-decorations", "replace decoration groups by plain decorations", (*ir.Module).Ungroup),
		a.editFlag("--remove-unused-interface-variables", "list only what an entry point uses as its interface", adjust.TrimInterfaces),
		a.editFlag("--trim-capabilities", "remove the capabilities and extensions that nothing needs", features.Prune),
		idBoundFlag("--max-id-bound", &a.rules.MaxIDBound),
		{"--print-all", "", "print the module to standard error after each pass that changes it", func(string) error { return a.addPrintAfter("all") }},
		boolFlag("--time-report", "print the time that each pass takes to standard error", &a.timePasses),
	},
		synonyms(boolFlag("--strip-nonsemantic", "remove NonSemantic instructions, and HLSL's reflection decorations", &o.StripNonSemantic), "--strip-reflect"),
		synonyms(boolFlag("--skip-block-layout", "accept any offsets and strides", &a.rules.SkipBlockLayout), "--skip-validation"),
		// goshade always does what these ask for.
		synonyms(ignoredFlag("--preserve-interface", ""), "--preserve-spec-constants", "--validate-after-all",
			"--relax-block-layout", "--scalar-block-layout", "--workgroup-scalar-block-layout", "--uniform-buffer-standard-layout"),
		relaxationFlags())
	for _, row := range &namedPasses {
		flags = appendPassFlags(flags, row.names, func(string) error {
			a.named, a.prunes = a.named|row.passes, a.prunes || row.passes == pruning
			return nil
		})
	}
	return appendPassFlags(flags, refusedPasses, func(string) error { return errors.New("goshade has no pass that does this") })
}

func appendPassFlags(flags []flag, names string, set func(string) error) []flag {
	for name := range strings.FieldsSeq(names) {
		f := flag{name: "--" + name, set: set}
		if strings.HasSuffix(name, "=") {
			f.value = "N"
		}
		flags = append(flags, f)
	}
	return flags
}

func (a *spirvOptAction) editFlag(name, help string, edit func(*ir.Module)) flag {
	return flag{name, "", help, func(string) error { a.edits = append(a.edits, edit); return nil }}
}

func (a *spirvOptAction) compactIDs(m *ir.Module) {
	if !a.rewrites.Optimize.CanonicalIDs {
		m.Renumber()
	}
}

func (a *spirvOptAction) addDefaults(list string) error {
	for pair := range strings.FieldsSeq(list) {
		id, value, _ := strings.Cut(pair, ":")
		number, err := strconv.ParseUint(id, 0, 32)
		if err != nil || value == "" {
			return fmt.Errorf("%q is not of the form ID:VALUE", pair)
		}
		a.defaults = append(a.defaults, opt.Spec{Name: strconv.FormatUint(number, 10), Value: value})
	}
	return nil
}

func (a *spirvOptAction) switchSet(text string) error {
	first, second, _ := strings.Cut(text, ":")
	from, fromErr := strconv.ParseUint(first, 10, 32)
	to, toErr := strconv.ParseUint(second, 10, 32)
	if fromErr != nil || toErr != nil {
		return fmt.Errorf("%q is not of the form FROM:TO", text)
	}
	a.edits = append(a.edits, func(m *ir.Module) { adjust.MoveSet(m, uint32(from), uint32(to)) })
	return nil
}

func (a *spirvOptAction) readConfigs(c *console) error {
	configs := a.configs
	for _, path := range configs {
		text, err := c.read(path)
		if err != nil {
			return err
		}
		var words []string
		for line := range strings.Lines(string(fileio.DecodeText(text))) {
			line, _, _ = strings.Cut(line, "#")
			words = append(words, strings.Fields(line)...)
		}
		if operands, err := parseFlags(a.flags(), words); err != nil {
			return inFile(path, err)
		} else if len(operands) > 0 || len(a.configs) > len(configs) {
			return inFile(path, errors.New("it may hold only flags, and not -Oconfig"))
		}
	}
	return nil
}

func (a *spirvOptAction) run(c *console, operands []string) error {
	if err := a.readConfigs(c); err != nil {
		return err
	}
	if a.output == "" {
		return errors.New("-o must name the output")
	}
	if o := &a.rewrites.Optimize; o.Goal == opt.None && a.named != 0 {
		if o.Only = a.named; a.prunes {
			o.Goal = opt.Size
		}
	}
	a.source.options.Expect = driver.OnlyBinaries
	path, module, err := a.load(c, orStandardInput(operands))
	if err != nil {
		return err
	}
	// A script gives all its shaders the same defaults, so those that a module lacks are no error.
	constants := analysis.New(module).SpecConstants()
	a.rewrites.Optimize.Specs = slices.DeleteFunc(a.defaults, func(spec opt.Spec) bool {
		return !slices.ContainsFunc(constants, func(c analysis.SpecConstant) bool { return c.IsNamed(spec.Name) })
	})
	return a.optimize(c, path, module)
}
