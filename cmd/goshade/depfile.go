package main

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"unicode"
)

// depfileSettings says whether and how to write the rule that tells make or ninja what a result depends on.
type depfileSettings struct {
	only, also bool // -M, -MD
	phony      bool
	path       string
	target     string
}

func (d *depfileSettings) flags() []flag {
	return []flag{
		boolFlag("-M", "only write a rule for make that lists the sources", &d.only),
		boolFlag("-MM", "", &d.only),
		boolFlag("-MD", "write that rule too, to the output's name plus .d", &d.also),
		boolFlag("-MMD", "the same as -MD", &d.also),
		stringFlag("-MF", "FILE", "write the rule to FILE", &d.path),
		stringFlag("-MT", "TARGET", "the rule's target, as make should read it", &d.target),
		boolFlag("-MP", "add an empty rule for each include, so that deleting one does not stop make", &d.phony),
	}
}

func (d *depfileSettings) check(inputs int) error {
	switch named := d.path != "" || d.target != ""; {
	case d.only && d.also:
		return errors.New("-M and -MD cannot be used together")
	case (named || d.phony) && !d.only && !d.also:
		return errors.New("-MF, -MT and -MP need -M or -MD")
	case named && inputs > 1:
		return errors.New("-MF and -MT take one input, but there are several")
	}
	return nil
}

func (d *depfileSettings) destination(output, product string) string {
	switch {
	case d.path != "":
		return d.path
	case d.only:
		return output
	}
	return product + ".d"
}

// rule returns the rule for a product. The input comes first in it, where make's $< looks.
func (d *depfileSettings) rule(product, input string, sources []string) ([]byte, error) {
	if at := slices.Index(sources, input); at > 0 {
		sources = slices.Concat(sources[at:at+1], sources[:at], sources[at+1:])
	}
	for _, path := range append([]string{product, d.target}, sources...) {
		if strings.ContainsFunc(path, unicode.IsControl) || strings.HasSuffix(path, `\`) {
			return nil, fmt.Errorf("the name %q cannot be written in a depfile", path)
		}
	}
	// A -MT that is simply the output's path was not written with make's syntax in mind.
	rule := []byte(d.target)
	if d.target == "" || d.target == product {
		rule = appendEscaped(nil, product)
	}
	rule = append(rule, ':')
	for _, path := range sources {
		rule = appendEscaped(append(rule, ' '), path)
	}
	rule = append(rule, '\n')
	for _, path := range sources {
		if d.phony && path != input {
			rule = append(appendEscaped(append(rule, '\n'), path), ":\n"...)
		}
	}
	return rule, nil
}

// appendEscaped quotes a path in the way that make and ninja both read.
func appendEscaped(out []byte, path string) []byte {
	for i, c := range []byte(path) {
		switch {
		case c == ' ':
			backslashes := i - len(strings.TrimRight(path[:i], `\`))
			out = append(out, strings.Repeat(`\`, backslashes+1)...)
		case c == '#', c == ';', c == '|', c == '*', c == ':' && i >= len(filepath.VolumeName(path)):
			out = append(out, '\\')
		case c == '$':
			out = append(out, '$')
		}
		out = append(out, c)
	}
	return out
}
