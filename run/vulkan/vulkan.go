// Package vulkan runs the jobs of package run on real devices.
//
// It needs no cgo, but a program that imports it is linked dynamically. Devices run compute
// shaders, and fragment shaders over a whole picture; they make none of the interpreter's checks.
package vulkan

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unsafe"

	"github.com/goshade/goshade/internal/exec/job"
	"github.com/goshade/goshade/run"
	"github.com/goshade/goshade/run/vulkan/internal/vk"
)

// ErrUnavailable is wrapped by the error for a system with no Vulkan loader, or no device of
// version 1.2 or later. That error says what to install.
var ErrUnavailable = errors.New("cannot use Vulkan")

// Info describes a device.
type Info struct {
	Name         string
	Kind         string // "discrete", "integrated", "virtual", "cpu" or "other"
	Version      string // of Vulkan, such as "1.3.280"
	SubgroupSize int
}

// Devices lists those that can run jobs, the likely fastest first.
func Devices() ([]Info, error) {
	in, err := newInstance()
	if err != nil {
		return nil, err
	}
	defer in.destroy()
	list := make([]Info, len(in.physicals))
	for i, p := range in.physicals {
		list[i] = p.Info
	}
	return list, nil
}

// Open opens the first device whose name contains the text, whatever its case; so "" opens
// the first of [Devices]. A number that is an index into that list opens that device.
func Open(name string) (*run.Device, error) {
	in, err := newInstance()
	if err != nil {
		return nil, err
	}
	index, err := strconv.Atoi(name)
	if err != nil || index < 0 || index >= len(in.physicals) {
		index = slices.IndexFunc(in.physicals, func(p *physical) bool { return strings.Contains(strings.ToLower(p.Name), strings.ToLower(name)) })
	}
	if index < 0 {
		defer in.destroy()
		var names []string
		for _, p := range in.physicals {
			names = append(names, p.Name)
		}
		return nil, fmt.Errorf("no Vulkan device is named %q; there is %s", name, strings.Join(names, " and "))
	}
	return (*run.Device)(job.NewDevice(&device{physical: in.physicals[index], instance: in})), nil
}

type instance struct {
	*vk.API
	handle    vk.Handle
	physicals []*physical
}

// physical is what a device reports.
type physical struct {
	Info
	handle        vk.Handle
	version       uint32
	limits        vk.Limits
	subgroups     vk.PhysicalDeviceSubgroupProperties
	subgroupSizes vk.SubgroupSizeControlProperties
	floatControls vk.FloatControlsProperties
	memory        vk.PhysicalDeviceMemoryProperties
	extensions    []string
	hidden        []string // extensions that the validation layer does not know
	family        uint32   // of the queue
	draws         bool
}

var system struct {
	once   sync.Once
	loader *vk.Loader
	err    error
}

const (
	installLoader = "install the Vulkan loader (libvulkan1 on Debian and Ubuntu, the Vulkan SDK on macOS, a graphics driver on Windows)"
	installDriver = "install a driver for your GPU, or Mesa's lavapipe, which needs none (mesa-vulkan-drivers on Debian and Ubuntu)"
)

func newInstance() (*instance, error) {
	system.once.Do(func() { system.loader, system.err = vk.Load() })
	loader := system.loader
	if system.err != nil {
		return nil, fmt.Errorf("%w: its loader did not open (%w); %s", ErrUnavailable, system.err, installLoader)
	}
	info := &vk.InstanceCreateInfo{Type: vk.TypeInstanceCreateInfo, ApplicationInfo: &vk.ApplicationInfo{EngineName: vk.Text("goshade"), ApiVersion: vk.Version13}}
	const portability = "VK_KHR_portability_enumeration" // without it MoltenVK is hidden
	offered := extensionNames(func(count *uint32, list *vk.ExtensionProperties) {
		_ = loader.EnumerateInstanceExtensionProperties(nil, count, list)
	})
	if slices.Contains(offered, portability) {
		info.Flags, info.EnabledExtensionCount, info.EnabledExtensionNames = vk.InstanceEnumeratePortability, 1, new(vk.Text(portability))
	}
	in := new(instance)
	if result := loader.CreateInstance(info, 0, &in.handle); result != vk.Success {
		return nil, fmt.Errorf("%w: %w; %s", ErrUnavailable, result, installDriver)
	}
	var err error
	if in.API, err = loader.API(in.handle); err != nil {
		in.destroy()
		return nil, fmt.Errorf("%w: its loader is too old (%w); %s", ErrUnavailable, err, installLoader)
	}
	return in, in.findDevices()
}

// findDevices destroys the instance if it has none.
func (in *instance) findDevices() error {
	for _, handle := range vk.Enumerate(func(count *uint32, list *vk.Handle) { _ = in.EnumeratePhysicalDevices(in.handle, count, list) }) {
		if p := in.describe(handle); p != nil {
			in.physicals = append(in.physicals, p)
		}
	}
	if len(in.physicals) == 0 {
		in.destroy()
		return fmt.Errorf("%w: there is no device of version 1.2 or later; %s", ErrUnavailable, installDriver)
	}
	preference := []string{"discrete", "integrated", "virtual", "other", "cpu"}
	slices.SortStableFunc(in.physicals, func(a, b *physical) int {
		return cmp.Compare(slices.Index(preference, a.Kind), slices.Index(preference, b.Kind))
	})
	return nil
}

func (in *instance) destroy() { in.DestroyInstance(in.handle, 0) }

func extensionNames(enumerate func(count *uint32, list *vk.ExtensionProperties)) (names []string) {
	for _, extension := range vk.Enumerate(enumerate) {
		names = append(names, vk.String(extension.ExtensionName[:]))
	}
	return names
}

// describe returns nil for a device that cannot run jobs.
func (in *instance) describe(handle vk.Handle) *physical {
	properties := &vk.Properties{Type: vk.TypeProperties}
	in.GetPhysicalDeviceProperties2(handle, properties)
	families := vk.Enumerate(func(count *uint32, list *vk.QueueFamilyProperties) {
		in.GetPhysicalDeviceQueueFamilyProperties(handle, count, list)
	})
	familyWith := func(flags uint32) int {
		return slices.IndexFunc(families, func(f vk.QueueFamilyProperties) bool { return f.QueueFlags&flags == flags })
	}
	family, draws := familyWith(vk.QueueGraphics|vk.QueueCompute), true
	if family < 0 {
		family, draws = familyWith(vk.QueueCompute), false
	}
	version := properties.APIVersion
	if version < vk.Version12 || family < 0 {
		return nil
	}
	kinds := [...]string{"other", "integrated", "discrete", "virtual", "cpu"}
	p := &physical{
		Info: Info{
			Name: vk.String(properties.Name[:]), Kind: kinds[int(properties.DeviceType)%len(kinds)],
			Version: fmt.Sprintf("%d.%d.%d", version>>22, version>>12&0x3ff, version&0xfff),
		},
		handle: handle, version: version, limits: properties.Limits, family: uint32(family), draws: draws,
		extensions: extensionNames(func(count *uint32, list *vk.ExtensionProperties) {
			_ = in.EnumerateDeviceExtensionProperties(handle, nil, count, list)
		}),
	}
	for _, layer := range vk.Enumerate(func(count *uint32, list *vk.LayerProperties) {
		_ = in.EnumerateDeviceLayerProperties(handle, count, list)
	}) {
		p.hideFrom(layer)
	}
	p.subgroups.Type, p.floatControls.Type, p.subgroupSizes.Type = vk.TypePhysicalDeviceSubgroupProperties, vk.TypeFloatControlsProperties, vk.TypeSubgroupSizeControlProperties
	properties.Next, p.subgroups.Next = unsafe.Pointer(&p.subgroups), unsafe.Pointer(&p.floatControls)
	if version >= vk.Version13 || slices.Contains(p.extensions, subgroupSizeExtension) {
		p.floatControls.Next = unsafe.Pointer(&p.subgroupSizes)
	}
	in.GetPhysicalDeviceProperties2(handle, properties)
	p.SubgroupSize = int(p.subgroups.SubgroupSize)
	in.GetPhysicalDeviceMemoryProperties(handle, &p.memory)
	return p
}
