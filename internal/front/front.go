// Package front says what a front end is: the part of the compiler that knows one source language.
// The front ends are in the folders below. They import this package, and neither each other nor the driver.
package front

import (
	"context"

	"github.com/goshade/goshade/internal/base/diag"
	"github.com/goshade/goshade/internal/front/index"
	"github.com/goshade/goshade/internal/spv/ir"
	"github.com/goshade/goshade/internal/spv/target"
)

// FrontEnd compiles one unit after another, on one goroutine, and may reuse its memory from one to the next.
type FrontEnd interface {
	// Check reads the unit's source, sets its Positions, and adds its errors and warnings to its Messages.
	// It returns early if ctx ends.
	Check(ctx context.Context, unit *Unit)

	// Emit makes the module for the unit that Check has just found no error in. If there is none
	// to make, it adds an error to the unit's Messages and returns nil. The module is valid until the next Check.
	//
	// The driver goes on to link, optimize and validate it.
	Emit(ctx context.Context, unit *Unit) *ir.Module
}

// Indexer is a FrontEnd that can serve an editor.
type Indexer interface {
	// Index returns what the last Check learned, with or without errors. Its unit must have asked
	// for Indexing. The index is valid until the next Check.
	Index() *index.Index
}

// Language is a source language: how its inputs are named, and how to get a front end for it.
type Language interface {
	// Name returns what -x calls the language, such as "wgsl".
	Name() string
	// Claims reports whether an input, a file or a folder, is in this language, by its name.
	Claims(name string, isFolder bool) bool
	// NewFrontEnd returns a front end for one goroutine.
	NewFrontEnd() FrontEnd
}

// Handle hides a Language. The public goshade.Language is defined as a Handle, so the packages
// of this project, and no others, can make one.
type Handle struct{ language Language }

// NewHandle wraps a language.
func NewHandle(language Language) *Handle { return &Handle{language} }

// Language returns the wrapped language. A nil or zero Handle gives nil.
func (h *Handle) Language() Language {
	if h == nil {
		return nil
	}
	return h.language
}

// Source is a text and the name that messages give it.
type Source struct {
	Name string
	Text []byte // as it was saved; see fileio.DecodeText
}

// Input is one shader or library.
type Input struct {
	Source
	// IsFolder says that Name is a folder of sources, which the front end reads itself.
	IsFolder bool
	// Stage overrides what the source says. FallbackStage applies if neither the source nor its name has one.
	// Languages whose entry points each state their stage ignore both.
	Stage, FallbackStage Stage
}

// Unit is the compilation of one input: what the driver gives a front end, and what it gets back beside the module.
type Unit struct {
	Input
	Options *Options
	Files   Files
	// Indexing asks Check to keep what an editor wants to know.
	Indexing bool

	Messages diag.List
	// Positions gives meaning to the positions in the messages and in the module.
	Positions *diag.Files
	// RawInstructions is set if the source chose SPIR-V instructions itself. An invalid module is
	// then the user's error, and not a fault of the front end.
	RawInstructions bool
	// Automatic lists the Binding and Location decorations whose numbers the source does not state,
	// so that linking may choose others. Emit need set it only if the options have Imports.
	Automatic []ir.ID
}

// Files is how a front end reaches files other than its input. The driver lists them all, for
// depfiles, --watch and the guard against overwriting an input.
type Files interface {
	// Include finds and reads the file that the file named from asks for. A quoted name is first
	// looked for beside that file. One file always gets one name.
	Include(name string, quoted bool, from string) (Source, error)
	// Record adds to the list a file that the front end read by other means.
	Record(path string)
}

// Options are those that mean the same in every language. A front end only reads them.
type Options struct {
	Target target.Env
	// Entry names the only entry point to compile; it is empty for all. A GLSL shader has just one.
	Entry string
	// Library exports the functions, and needs no entry point.
	Library bool
	// Imports says that libraries will supply the functions that are declared and not defined. Library implies it.
	Imports bool
	// AllWarnings asks for advice too, such as about unused variables.
	AllWarnings bool
	// NameValues asks for a debug name on the value of each local that has no variable, for a translation to show.
	NameValues bool
	Debug      DebugLevel
}

// DebugLevel says how much a module tells about its source. It never changes what the module does.
type DebugLevel uint8

// The debug levels. At every level, a front end names things and gives each instruction its position.
const (
	NoDebug DebugLevel = iota
	// DebugLines is -g: the source's text in OpSource, and OpLine. The driver adds both, the text only if the module has an OpSource.
	DebugLines
	// DebugInfo is -gV: functions, scopes, types and variables in NonSemantic.Shader.DebugInfo.100. The front end emits that.
	DebugInfo
	// DebugInfoWithSource is -gVS: the same, with the source's text.
	DebugInfoWithSource
)
