package driver

import (
	"bytes"
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/goshade/goshade/internal/back"
	"github.com/goshade/goshade/internal/back/translation"
	"github.com/goshade/goshade/internal/base/diag"
	"github.com/goshade/goshade/internal/pass/legalize"
	"github.com/goshade/goshade/internal/spv/ir"
	"github.com/goshade/goshade/internal/spv/target"
)

// Translate writes a valid module in another language, and leaves the module of no use.
// What the target cannot express gives a *legalize.Unsupported.
func Translate(ctx context.Context, m *ir.Module, options translation.Options) (translation.Result, error) {
	if options.Target.Language != translation.WGSL {
		return back.Translate(ctx, m, options)
	}
	keepLines := options.Lines
	options.Lines = true
	result, err := back.Translate(ctx, m, options)
	if err == nil {
		err = checkWGSL(ctx, result.Text)
	}
	if err != nil {
		return translation.Result{}, err
	}
	if !keepLines {
		result.Text = bytes.Join(slices.DeleteFunc(slices.Collect(bytes.Lines(result.Text)), isLineComment), nil)
	}
	return result, nil
}

// checkWGSL applies the rules that WGSL has for a whole program and SPIR-V lacks: that a barrier is
// provably uniform, that pointers do not alias, and that a loop can end. They stand once, in the front end.
func checkWGSL(ctx context.Context, text []byte) error {
	options := Options{NoWarnings: true}
	options.Target, _ = target.Parse("vulkan1.3")
	if err := options.Complete(); err != nil {
		return err
	}
	result, err := new(Compiler).Check(ctx, &options, Text("translation.wgsl", text))
	if !errors.Is(err, ErrRefused) {
		return err
	}
	first := result.Reports[0]
	return &legalize.Unsupported{Target: "wgsl", Feature: "this shader, since by its rules " + first.Text, Location: sourceOf(text[:first.Span.Start])}
}

func isLineComment(line []byte) bool {
	return bytes.HasPrefix(bytes.TrimLeft(line, " "), []byte("// "))
}

// sourceOf returns the place that the last comment in a text names.
func sourceOf(text []byte) (place diag.Location) {
	for line := range bytes.Lines(text) {
		if at := bytes.LastIndexByte(line, ':'); isLineComment(line) && at >= 0 {
			place.File = strings.TrimLeft(string(line[:at]), " ")[len("// "):]
			place.Line, _ = strconv.Atoi(strings.TrimSpace(string(line[at+1:])))
		}
	}
	return place
}
