package main

import (
	"fmt"
	"maps"
	"strconv"
	"strings"

	"github.com/goshade/goshade/internal/base/diag"
	"github.com/goshade/goshade/internal/front/glsl/builtin"
)

// limitSetting is the value of -flimit, or the path of -flimit-file.
type limitSetting struct{ text, path string }

func (s *sourceSettings) addLimits(text string) error {
	s.limits = append(s.limits, limitSetting{text: text})
	return nil
}

func (s *sourceSettings) addLimitsFile(path string) error {
	s.limits = append(s.limits, limitSetting{path: path})
	return nil
}

// limitFiles returns the paths of -flimit-file.
func (s *sourceSettings) limitFiles() (paths []string) {
	for _, setting := range s.limits {
		if setting.path != "" {
			paths = append(paths, setting.path)
		}
	}
	return paths
}

// applyLimits sets the limits in the order of the command line.
func (s *sourceSettings) applyLimits(c *console) error {
	s.options.GLSL.Limits, s.sources = nil, append(s.sources, s.limitFiles()...)
	for _, setting := range s.limits {
		if setting.path == "" {
			if err := s.setLimits(setting.text); err != nil {
				return fmt.Errorf("-flimit: %w", err)
			}
			continue
		}
		text, err := c.read(setting.path)
		if err != nil {
			return err
		}
		if err := s.setLimits(string(text)); err != nil {
			return inFile(setting.path, err)
		}
	}
	return nil
}

func (s *sourceSettings) setLimits(text string) error {
	limits, keys := &s.options.GLSL.Limits, map[string]string{}
	for _, setting := range builtin.Settings() {
		keys[setting.Name] = setting.Key
	}
	if *limits == nil {
		*limits = map[string]int{}
	}
	for words := strings.Fields(text); len(words) > 0; words = words[2:] {
		name := words[0]
		switch {
		case keys[name] == "":
			return fmt.Errorf("unknown limit '%s'%s", name, diag.Suggest(name, maps.Keys(keys)))
		case len(words) == 1:
			return fmt.Errorf("the limit %q has no value", name)
		}
		value, err := strconv.ParseInt(words[1], 10, 32)
		if err != nil {
			return fmt.Errorf("the value of the limit %q is not an integer: %q", name, words[1])
		}
		(*limits)[keys[name]] = int(value)
	}
	return nil
}

func defaultLimits() (text []byte) {
	for _, setting := range builtin.Settings() {
		text = fmt.Appendln(text, setting.Name, setting.Default)
	}
	return text
}
