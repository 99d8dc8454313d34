package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/goshade/goshade/internal/base/diag"
)

// flag is one row of a command's table. Its name says how it takes its value:
//
//	-std=      joined only: -std=450
//	--entry    --entry main or --entry=main
//	-o, -MF    -o out or -oout
//
// The usual flag libraries cannot read the first and last forms, which glslc's users depend on.
type flag struct {
	name  string
	value string // the placeholder in the help text; empty if the flag takes none
	help  string // empty hides the flag
	set   func(value string) error
}

func boolFlag(name, help string, to *bool) flag { return constFlag(name, help, to, true) }

// constFlag takes no value, and stores a fixed one.
func constFlag[T any](name, help string, to *T, value T) flag {
	return flag{name, "", help, func(string) error { *to = value; return nil }}
}

func stringFlag(name, value, help string, to *string) flag {
	return flag{name, value, help, func(text string) error { *to = text; return nil }}
}

// listFlag may be repeated.
func listFlag(name, value, help string, to *[]string) flag {
	return flag{name, value, help, func(text string) error { *to = append(*to, text); return nil }}
}

func outputFlag(to *string) flag {
	return stringFlag("-o", "FILE", "write to FILE; - is standard output", to)
}

// operandFlag sees each operand in turn, for commands whose flags apply only to the inputs after them.
func operandFlag(see func(operand string) error) flag { return flag{set: see} }

func (f *flag) usage() string {
	if f.value == "" || strings.HasSuffix(f.name, "=") {
		return f.name + f.value
	}
	return f.name + " " + f.value
}

// optionalPrefix marks, in a flag's placeholder, a stage name that may come before the value.
// The flag then receives both, with a space between.
const optionalPrefix = "[STAGE] "

// moreNumbers ends the placeholder of a flag that also takes every number after its value.
const moreNumbers = " [SET [N SET]...]"

func isNumber(text string) bool {
	return strings.Trim(text, "-0123456789") == "" && strings.Trim(text, "-") != ""
}

// parseFlags sets the flags that args name and returns the other arguments. The two may be mixed.
func parseFlags(flags []flag, args []string) (operands []string, err error) {
	operands = make([]string, 0, len(args))
	seeOperand := func(string) error { return nil }
	if f, _ := findFlag(flags, ""); f != nil {
		seeOperand = f.set
	}
	for onlyOperands := false; len(args) > 0 && err == nil; {
		switch arg := args[0]; {
		case onlyOperands || len(arg) < 2 || arg[0] != '-':
			operands, args, err = append(operands, arg), args[1:], seeOperand(arg)
		case arg == "--":
			onlyOperands, args = true, args[1:]
		default:
			args, err = parseFlag(flags, arg, args[1:])
		}
	}
	return operands, err
}

// parseFlag sets one flag and returns the arguments that it leaves.
func parseFlag(flags []flag, arg string, rest []string) ([]string, error) {
	f, value := findFlag(flags, arg)
	if f == nil {
		return nil, unknownFlag(flags, arg)
	}
	if f.value != "" && arg == f.name && !strings.HasSuffix(arg, "=") {
		count := 1
		if strings.HasPrefix(f.value, optionalPrefix) && len(rest) > 0 && !isNumber(rest[0]) {
			count = 2
		}
		for strings.HasSuffix(f.value, moreNumbers) && count < len(rest) && isNumber(rest[count]) {
			count++
		}
		if len(rest) < count {
			return nil, fmt.Errorf("%s needs a value: %s", f.name, f.usage())
		}
		value, rest = strings.Join(rest[:count], " "), rest[count:]
	}
	if err := f.set(value); err != nil {
		return nil, fmt.Errorf("%s: %w", strings.TrimSuffix(f.name, "="), err)
	}
	return rest, nil
}

// findFlag returns the first flag that arg names in full, or else the longest that it starts with and the joined value.
func findFlag(flags []flag, arg string) (found *flag, value string) {
	for i := range flags {
		f := &flags[i]
		if f.name == arg {
			return f, ""
		}
		joined, ok := strings.CutPrefix(arg, f.name)
		if ok && strings.HasPrefix(f.name, "--") && !strings.HasSuffix(f.name, "=") {
			joined, ok = strings.CutPrefix(joined, "=")
		}
		if ok && f.value != "" && (found == nil || len(f.name) > len(found.name)) {
			found, value = f, joined
		}
	}
	return found, value
}

// foldCase returns the arguments with each long flag spelt as the table has it.
func foldCase(flags []flag, args []string) []string {
	args = slices.Clone(args)
	for i, arg := range args {
		if arg == "--" {
			break
		}
		if at := slices.IndexFunc(flags, func(f flag) bool { return strings.EqualFold(f.name, arg) }); at >= 0 && strings.HasPrefix(arg, "--") {
			args[i] = flags[at].name
		}
	}
	return args
}

func unknownFlag(flags []flag, arg string) error {
	name, _, _ := strings.Cut(arg, "=")
	closest := diag.Closest(name, func(yield func(string) bool) {
		for _, f := range flags {
			if f.help != "" && !yield(strings.TrimSuffix(f.name, "=")) {
				return
			}
		}
	})
	if closest == "" {
		return fmt.Errorf("unknown flag %s", arg)
	}
	return fmt.Errorf("unknown flag %s; did you mean %s?", arg, closest)
}

var errNoInput = errors.New("no input files")

// oneInput returns the operand of a command that takes exactly one.
func oneInput(operands []string) (string, error) {
	switch len(operands) {
	case 0:
		return "", errNoInput
	case 1:
		return operands[0], nil
	}
	return "", fmt.Errorf("expected one input file, but got %d", len(operands))
}
