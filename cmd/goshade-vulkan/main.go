// Command goshade-vulkan is what "goshade run --device vulkan" starts, so that goshade itself
// loads no shared library. With no arguments, it lists the devices.
package main

import (
	"errors"
	"fmt"
	"os"

	"github.com/goshade/goshade/internal/exec/job"
	"github.com/goshade/goshade/internal/exec/remote"
	"github.com/goshade/goshade/run/vulkan"
)

func main() {
	err := errors.New("it takes no arguments, and lists the Vulkan devices; to use one: goshade run --device vulkan[:NAME]")
	switch args := os.Args[1:]; {
	case len(args) == 0:
		err = list()
	case len(args) == 2 && args[0] == remote.ServeFlag:
		err = remote.Serve(os.Stdin, args[1], open)
	}
	if err != nil {
		fmt.Fprintf(os.Stderr, "%s: error: %v\n", remote.Program, err)
		os.Exit(1)
	}
}

func list() error {
	devices, err := vulkan.Devices()
	for i, d := range devices {
		fmt.Printf("vulkan:%d  %s (%s, Vulkan %s, subgroups of %d)\n", i, d.Name, d.Kind, d.Version, d.SubgroupSize)
	}
	return err
}

func open(name string) (job.Backend, error) {
	device, err := vulkan.Open(name)
	return (*job.Device)(device).Backend(), err
}
