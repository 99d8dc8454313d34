package driver

import (
	"bytes"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/goshade/goshade/internal/front"
	"github.com/goshade/goshade/internal/front/wgsl"
	"github.com/goshade/goshade/internal/spv/ir"
)

// builtIn lists the languages, other than GLSL, that every program has. GLSL is what nothing else claims.
var builtIn = [...]front.Language{wgsl.Language{}}

// Form is what an input holds.
type Form uint8

// The forms.
const (
	GLSL        Form = iota
	OtherSource      // in a language that states its own entry points and their stages
	Binary
	Assembly
)

// IsSource reports whether a front end compiles the form.
func (f Form) IsSource() bool { return f == GLSL || f == OtherSource }

// Expectation overrides what an input's name and contents say that it is.
type Expectation uint8

// The expectations.
const (
	AnyForm Expectation = iota
	OnlySource
	OnlyBinaries
)

// FormOf goes by an input's name and, as far as it has been read, by its contents.
func (o *Options) FormOf(in *Input) Form {
	switch suffix := filepath.Ext(in.Name); {
	case o.Expect == OnlyBinaries || o.Expect == AnyForm && (suffix == ".spv" || ir.IsBinary(in.Text)):
		return Binary
	case o.languageOf(in) != nil:
		return OtherSource
	case o.Expect == AnyForm && (suffix == ".spvasm" || looksLikeAssembly(in.Text)):
		return Assembly
	}
	return GLSL
}

// looksLikeAssembly reports whether the text starts with what no GLSL does: a comment, an id or an opcode.
func looksLikeAssembly(data []byte) bool {
	data = bytes.TrimLeft(data, " \t\r\n\uFEFF")
	return bytes.HasPrefix(data, []byte(";")) || bytes.HasPrefix(data, []byte("%")) || bytes.HasPrefix(data, []byte("OpCapability"))
}

// languageOf returns nil for GLSL.
func (o *Options) languageOf(in *Input) front.Language {
	if o.Language != nil {
		return o.Language
	}
	return o.findLanguage(func(l front.Language) bool { return l.Claims(in.Name, in.IsFolder) })
}

func (o *Options) findLanguage(matches func(front.Language) bool) front.Language {
	for _, list := range [...][]front.Language{builtIn[:], o.Languages} {
		if at := slices.IndexFunc(list, matches); at >= 0 {
			return list[at]
		}
	}
	return nil
}

// ErrHLSL refuses an input, or a flag, that is for HLSL.
var ErrHLSL = errors.New("HLSL is not supported")

// SetLanguage sets Language by its name.
func (o *Options) SetLanguage(name string) error {
	switch o.Language = o.findLanguage(func(l front.Language) bool { return l.Name() == name }); {
	case o.Language != nil || name == "glsl":
		return nil
	case name == "hlsl":
		return ErrHLSL
	}
	return fmt.Errorf("unknown language %q", name)
}
