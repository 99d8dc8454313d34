package main

import (
	"fmt"

	"github.com/goshade/goshade/internal/target"
)

// sourceSettings says how to compile source. Every command that loads a module has them.
type sourceSettings struct {
	env      target.Env
	envGiven bool
}

func (s *sourceSettings) flags() []flag {
	return []flag{
		{"--target-env", "ENV", "the client: vulkan1.0 to vulkan1.4, opengl, or spv1.0 to spv1.6", s.setEnv},
	}
}

func (s *sourceSettings) setEnv(name string) error {
	if s.env, s.envGiven = target.Parse(name); !s.envGiven {
		return fmt.Errorf("unknown target environment %q", name)
	}
	return nil
}

// envOr returns the environment that --target-env named, or else the fallback.
func (s *sourceSettings) envOr(fallback target.Env) target.Env {
	if s.envGiven {
		return s.env
	}
	return fallback
}
