package back

import (
	"fmt"
	"slices"
	"strings"

	"github.com/goshade/goshade/internal/back/translation"
	"github.com/goshade/goshade/internal/base/diag"
)

var targets = [...]translation.Target{
	{Name: "glsl", Language: translation.VulkanGLSL},
	{Name: "glsl120", Language: translation.GLSL, Version: 120},
	{Name: "glsl130", Language: translation.GLSL, Version: 130},
	{Name: "glsl140", Language: translation.GLSL, Version: 140},
	{Name: "glsl150", Language: translation.GLSL, Version: 150},
	{Name: "glsl330", Language: translation.GLSL, Version: 330},
	{Name: "glsl400", Language: translation.GLSL, Version: 400},
	{Name: "glsl410", Language: translation.GLSL, Version: 410},
	{Name: "glsl420", Language: translation.GLSL, Version: 420},
	{Name: "glsl430", Language: translation.GLSL, Version: 430},
	{Name: "glsl440", Language: translation.GLSL, Version: 440},
	{Name: "glsl450", Language: translation.GLSL, Version: 450},
	{Name: "glsl460", Language: translation.GLSL, Version: 460},
	{Name: "essl100", Language: translation.ESSL, Version: 100},
	{Name: "essl300", Language: translation.ESSL, Version: 300},
	{Name: "essl310", Language: translation.ESSL, Version: 310},
	{Name: "essl320", Language: translation.ESSL, Version: 320},
	{Name: "hlsl50", Language: translation.HLSL, Version: 50},
	{Name: "hlsl60", Language: translation.HLSL, Version: 60},
	{Name: "msl", Language: translation.MSL},
	{Name: "wgsl", Language: translation.WGSL},
}

// TargetNames lists what FindTarget takes.
func TargetNames() []string {
	names := make([]string, len(targets))
	for i, target := range &targets {
		names[i] = target.Name
	}
	return names
}

// FindTarget returns the target of that name.
func FindTarget(name string) (translation.Target, error) {
	for _, target := range &targets {
		if target.Name == name {
			return target, nil
		}
	}
	names := TargetNames()
	if closest := diag.Closest(name, slices.Values(names)); closest != "" {
		return translation.Target{}, fmt.Errorf("unknown target %q; did you mean %s?", name, closest)
	}
	return translation.Target{}, fmt.Errorf("unknown target %q; the targets are %s", name, strings.Join(names, ", "))
}
