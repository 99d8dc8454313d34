package compiler

import (
	"context"

	"github.com/goshade/goshade/internal/diag"
	"github.com/goshade/goshade/internal/glsl/preprocess"
	"github.com/goshade/goshade/internal/ir"
	"github.com/goshade/goshade/internal/target"
)

// The kinds of resource that have a binding base of their own.
const (
	ResourceSampler = iota
	ResourceTexture
	ResourceImage
	ResourceUniformBuffer
	ResourceStorageBuffer
	NumResourceKinds
)

// Language holds the options that the GLSL front end reads.
type Language struct {
	Target                                                                                        target.Env
	EntryPoint                                                                                    string
	AutoLocations, AutoBindings, CombineSamplers, PreserveBindings, Library, Imports, AllWarnings bool
	BindingBase                                                                                   [NumResourceKinds]uint32
	Limits                                                                                        map[string]int
}

type frontend struct{}

func (*frontend) Check(_ context.Context, _ *preprocess.Result, _ *Language, list *diag.List) bool {
	list.Errorf(0, "compiling GLSL is not supported yet")
	return false
}

func (*frontend) Emit() *ir.Module { return nil }

// CheckPipeline checks that stages, each of which has passed Check, fit together.
func CheckPipeline(stages []*Compiler) error {
	return ErrRefused
}

// ShareInterface gives relaxed stages one uniform block and matching locations. Call it between Check and Emit.
func ShareInterface(stages []*Compiler) {}
