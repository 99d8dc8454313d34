package main

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/goshade/goshade/internal/driver"
)

// These are what goshade is under the names of Khronos's SPIR-V tools. Each reads only binaries,
// except spirv-as, and each but spirv-link reads standard input if no file is named.

// spirvToolsVersion is the release whose flags they follow.
const spirvToolsVersion = "SPIRV-Tools v2026.2"

var spirvValCommand = command{
	name:     "spirv-val",
	operands: "[IN...]",
	summary:  "Validate modules, with spirv-val's flags",
	details:  "A folder stands for the .spv files in and below it.",
	release:  spirvToolsVersion,
	new:      func() action { return new(spirvValAction) },
}

var spirvAsCommand = command{
	name:     "spirv-as",
	operands: "[IN]",
	summary:  "Assemble SPIR-V text, with spirv-as's flags",
	release:  spirvToolsVersion,
	new:      func() action { return &spirvAsAction{asAction{output: "out.spv"}} },
}

var spirvDisCommand = command{
	name:     "spirv-dis",
	operands: "[IN]",
	summary:  "Disassemble a module, with spirv-dis's flags",
	release:  spirvToolsVersion,
	new:      func() action { return &spirvDisAction{disAction{output: "-"}} },
}

var spirvLinkCommand = command{
	name:     "spirv-link",
	operands: "IN...",
	summary:  "Join modules, with spirv-link's flags",
	release:  spirvToolsVersion,
	new:      func() action { return &spirvLinkAction{linkAction{output: "out.spv"}} },
}

func orStandardInput(operands []string) []string {
	if len(operands) == 0 {
		return []string{"-"}
	}
	return operands
}

// relaxationFlags let Khronos's validator pass modules that are not valid yet. Such a module is
// refused all the same, but scripts also give these flags for modules that do not need them.
func relaxationFlags() []flag {
	return synonyms(ignoredFlag("--relax-logical-pointer", ""), "--relax-struct-store", "--before-hlsl-legalization")
}

type spirvValAction struct{ validateAction }

func (a *spirvValAction) flags() []flag {
	return slices.Concat(a.ownFlags(), relaxationFlags(), []flag{a.source.envFlag(), idBoundFlag("--max-id-bound", &a.options.MaxIDBound)},
		synonyms(refusedFlag("--max-struct-members", errNotImplemented), "--max-struct-depth", "--max-local-variables", "--max-global-variables",
			"--max-switch-branches", "--max-function-args", "--max-control-flow-nesting-depth", "--max-access-chain-indexes"))
}

func (a *spirvValAction) run(c *console, operands []string) error {
	a.source.options.Expect = driver.OnlyBinaries
	var paths []string
	for _, operand := range orStandardInput(operands) {
		if info, err := os.Stat(operand); err != nil || !info.IsDir() {
			paths = append(paths, operand)
			continue
		}
		err := fs.WalkDir(os.DirFS(operand), ".", func(name string, entry fs.DirEntry, err error) error {
			if err == nil && !entry.IsDir() && filepath.Ext(name) == ".spv" {
				paths = append(paths, filepath.Join(operand, name))
			}
			return err
		})
		if err != nil {
			return inFile(operand, err)
		}
	}
	return a.validateAction.run(c, paths)
}

type spirvAsAction struct{ asAction }

func (a *spirvAsAction) run(c *console, operands []string) error {
	return a.asAction.run(c, orStandardInput(operands))
}

type spirvDisAction struct{ disAction }

func (a *spirvDisAction) flags() []flag {
	// These change only how the same instructions look, or what goshade does anyway.
	return append(a.ownFlags(), synonyms(ignoredFlag("--comment", ""), "--nested-indent", "--reorder-blocks", "--handle-unknown-opcodes")...)
}

func (a *spirvDisAction) run(c *console, operands []string) error {
	a.source.options.Expect = driver.OnlyBinaries
	return a.disAction.run(c, orStandardInput(operands))
}

type spirvLinkAction struct{ linkAction }

func (a *spirvLinkAction) flags() []flag {
	o := &a.source.options
	return append([]flag{
		outputFlag(&a.output),
		a.source.envFlag(),
		boolFlag("--create-library", "keep the exports, and let imports stay unresolved", &o.Library),
		boolFlag("--allow-partial-linkage", "let imports stay unresolved", &a.options.Partial),
	}, synonyms(ignoredFlag("--use-highest-version", ""), "--verify-ids", "--allow-pointer-mismatch")...) // a mismatch is still an error
}

func (a *spirvLinkAction) run(c *console, operands []string) error {
	a.source.options.Expect = driver.OnlyBinaries
	return a.linkAction.run(c, operands)
}

// idBoundFlag takes a number in decimal, or in hexadecimal after 0x.
func idBoundFlag(name string, to *uint32) flag {
	return flag{name, "N", "the highest id bound that a module may have; the default is 0x3FFFFF", func(text string) error {
		bound, err := strconv.ParseUint(text, 0, 32)
		if *to = uint32(bound); err != nil || bound == 0 {
			return fmt.Errorf("%q is not a positive number of 32 bits", text)
		}
		return nil
	}}
}
