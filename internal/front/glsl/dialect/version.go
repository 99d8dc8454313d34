package dialect

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Standard is a version of the language, as #version names it. The zero value is none.
type Standard struct {
	Version uint16
	Profile Profile
}

var (
	desktopVersions = [...]uint16{110, 120, 130, 140, 150, 330, 400, 410, 420, 430, 440, 450, 460}
	esVersions      = [...]uint16{100, 300, 310, 320}
	profileNames    = [...]string{Core: "core", Compatibility: "compatibility", ES: "es"}
)

func (p Profile) String() string { return profileNames[p] }

// String returns the words that follow #version.
func (s Standard) String() string {
	number := strconv.Itoa(int(s.Version))
	if s.Profile == Core || s.Version < 150 {
		return number
	}
	return number + " " + s.Profile.String()
}

// ParseStandard reads a version with its profile joined to it, such as "450" or "310es".
func ParseStandard(text string) (Standard, error) {
	profile := strings.TrimLeft(text, "0123456789")
	return FindStandard(strings.TrimSuffix(text, profile), profile)
}

// FindStandard reads the two words of a #version line, of which the second may be empty.
// With an error comes the standard that was most likely meant.
func FindStandard(number, profile string) (Standard, error) {
	parsed, _ := strconv.ParseUint(number, 10, 16) // what is no number is in neither list
	version := uint16(parsed)
	switch {
	case slices.Contains(esVersions[:], version):
		return esStandard(version, profile)
	case slices.Contains(desktopVersions[:], version):
		return desktopStandard(version, profile)
	case profile == ES.String():
		return Standard{320, ES}, fmt.Errorf("there is no GLSL ES version '%s'; the versions are 100, 300, 310 and 320", number)
	}
	return Standard{460, Core}, fmt.Errorf("there is no GLSL version '%s'; the versions are 110 to 150, 330, and 400 to 460", number)
}

func esStandard(version uint16, profile string) (s Standard, err error) {
	switch {
	case version == 100 && profile != "":
		err = errors.New("version 100 takes no profile")
	case version != 100 && profile != ES.String():
		err = fmt.Errorf("version %d needs the profile 'es'", version)
	}
	return Standard{version, ES}, err
}

func desktopStandard(version uint16, profile string) (s Standard, err error) {
	s = Standard{version, Core}
	if version < 140 {
		s.Profile = Compatibility
	}
	switch {
	case profile == "":
	case version < 150:
		err = fmt.Errorf("version %d takes no profile; profiles came with version 150", version)
	case profile == Compatibility.String():
		s.Profile = Compatibility
	case profile != Core.String():
		err = fmt.Errorf("the profile of version %d is 'core' or 'compatibility', not '%s'", version, profile)
	}
	return s, err
}

// Refuse returns why the rules do not take a standard, or nil if they do.
func (r Rules) Refuse(s Standard) error {
	const advice = "; --relaxed compiles older shaders"
	switch {
	case r == OpenGL || r == Relaxed:
	case s.Profile == ES && s.Version < 310:
		return errors.New("SPIR-V needs GLSL ES version 310 or later" + advice)
	case s.Profile == ES:
	case r == Vulkan && s.Version < 140:
		return errors.New("SPIR-V for Vulkan needs GLSL version 140 or later" + advice)
	case r == OpenGLSPIRV && s.Version < 330:
		return errors.New("SPIR-V for OpenGL needs GLSL version 330 or later")
	case s.Profile == Compatibility:
		return errors.New("SPIR-V does not have the compatibility profile" + advice)
	}
	return nil
}
