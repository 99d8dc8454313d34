package driver

import "github.com/goshade/goshade/internal/front/glsl"

// The kinds of resource that have a binding base of their own.
const (
	ResourceSampler       = int(glsl.ResourceSampler)
	ResourceTexture       = int(glsl.ResourceTexture)
	ResourceImage         = int(glsl.ResourceImage)
	ResourceUniformBuffer = int(glsl.ResourceUniformBuffer)
	ResourceStorageBuffer = int(glsl.ResourceStorageBuffer)
	NumResourceKinds      = int(glsl.NumResourceKinds)
)

// Language holds the options that the GLSL front end reads.
type Language = glsl.Options

type frontend = glsl.Frontend

// CheckPipeline checks that stages, each of which has passed Check, fit together.
func CheckPipeline(stages []*Compiler) error {
	glsl.CheckPipeline(frontends(stages))
	return outcomeOf(stages)
}

// ShareInterface gives relaxed stages one uniform block and matching locations, if they fit
// together. Call it between Check and Emit.
func ShareInterface(stages []*Compiler) error {
	glsl.ShareInterface(frontends(stages))
	return outcomeOf(stages)
}

func frontends(stages []*Compiler) []*frontend {
	list := make([]*frontend, len(stages))
	for i, c := range stages {
		list[i] = &c.frontend
	}
	return list
}

func outcomeOf(stages []*Compiler) error {
	for _, c := range stages {
		if err := c.outcome(); err != nil {
			return err
		}
	}
	return nil
}
