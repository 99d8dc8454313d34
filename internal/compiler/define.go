package compiler

import (
	"bytes"
	"fmt"
	"strings"
)

// Define adds a macro to the preamble. The name may have parameters. It replaces an earlier one of that name.
func (o *Options) Define(name, value string) error {
	bare, _, _ := strings.Cut(name, "(")
	if strings.ContainsAny(name+value, "\r\n") || strings.HasSuffix(value, `\`) {
		return fmt.Errorf("the macro %q must fit on one line", bare)
	}
	if err := checkMacroName(bare); err != nil {
		return err
	}
	if definesMacro(o.Preamble, bare) {
		o.Preamble = append(o.Preamble, "#undef "+bare+"\n"...)
	}
	o.Preamble = append(o.Preamble, "#define "+name+" "+value+"\n"...)
	return nil
}

func definesMacro(preamble []byte, name string) bool {
	return bytes.Contains(preamble, []byte("#define "+name+" ")) || bytes.Contains(preamble, []byte("#define "+name+"("))
}

// Undefine takes a macro back.
func (o *Options) Undefine(name string) error {
	if err := checkMacroName(name); err != nil {
		return err
	}
	o.Preamble = append(o.Preamble, "#undef "+name+"\n"...)
	return nil
}

func checkMacroName(name string) error {
	switch {
	case !IsIdentifier(name):
		return fmt.Errorf("%q is not the name of a macro", name)
	case strings.HasPrefix(name, "GL_"):
		return fmt.Errorf("%q: names that start with GL_ are reserved", name)
	}
	return nil
}

// IsIdentifier reports whether text is a name in GLSL and C.
func IsIdentifier(text string) bool {
	for i, c := range []byte(text) {
		if letter := c | ('a' - 'A'); c != '_' && (letter < 'a' || letter > 'z') && (i == 0 || c < '0' || c > '9') {
			return false
		}
	}
	return text != ""
}
