package vulkan

import (
	"cmp"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
	"unsafe"

	"github.com/goshade/goshade/internal/exec/job"
	"github.com/goshade/goshade/run"
	"github.com/goshade/goshade/run/vulkan/internal/vk"
)

// standIn is a driver that runs nothing. It has what a test gives it, and counts what is made and destroyed.
type standIn struct {
	version    uint32
	extensions []string
	lacks      []feature
	floats     vk.FloatControlsProperties

	mutex       sync.Mutex
	live        map[vk.Handle]string // the function that made each object
	calls       map[string]int
	sizes       map[vk.Handle]uint64 // of buffers and memory
	memoryTypes []uint32             // of each allocation
	enabled     []uint32             // the structures of features that the last device was given
	stageFlags  uint32               // of the last pipeline
	fenceResult vk.Result
}

// open returns the device. The test fails if closing it leaves anything.
func (s *standIn) open(t *testing.T) *run.Device {
	s.version, s.live, s.calls, s.sizes = cmp.Or(s.version, vk.Version13), map[vk.Handle]string{0: "CreateInstance"}, map[string]int{}, map[vk.Handle]uint64{}
	in := &instance{API: new(vk.API)}
	for field, function := range reflect.ValueOf(in.API).Elem().Fields() {
		function.Set(reflect.MakeFunc(field.Type, func(args []reflect.Value) (results []reflect.Value) {
			s.mutex.Lock()
			defer s.mutex.Unlock()
			s.calls[field.Name]++
			s.track(t, field.Name, args)
			s.answer(args[len(args)-1].Interface(), args)
			if field.Name == "WaitForFences" {
				return []reflect.Value{reflect.ValueOf(s.fenceResult)}
			}
			for result := range field.Type.Outs() {
				results = append(results, reflect.Zero(result))
			}
			return results
		}))
	}
	in.EnumeratePhysicalDevices = func(_ vk.Handle, count *uint32, _ *vk.Handle) vk.Result { *count = 1; return vk.Success }
	if err := in.findDevices(); err != nil {
		t.Fatal(err)
	}
	opened := (*run.Device)(job.NewDevice(&device{physical: in.physicals[0], instance: in}))
	t.Cleanup(func() {
		opened.Close()
		for deadline := time.Now().Add(10 * time.Second); s.count("") > 0; time.Sleep(time.Millisecond) {
			if time.Now().After(deadline) {
				t.Fatalf("%d objects were never destroyed", s.count(""))
			}
		}
	})
	return opened
}

// count returns how many objects exist that were made by a function whose name starts so.
func (s *standIn) count(prefix string) (n int) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	for _, maker := range s.live {
		if strings.HasPrefix(maker, prefix) {
			n++
		}
	}
	return n
}

func (s *standIn) setFences(result vk.Result) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.fenceResult = result
}

func (s *standIn) track(t *testing.T, name string, args []reflect.Value) {
	switch {
	case strings.HasPrefix(name, "Create") || name == "AllocateMemory":
		s.calls[""]++
		made := vk.Handle(s.calls[""])
		*args[len(args)-1].Interface().(*vk.Handle), s.live[made] = made, name
		switch info := args[len(args)-3].Interface().(type) {
		case *vk.BufferCreateInfo:
			s.sizes[made] = info.Size
		case *vk.MemoryAllocateInfo:
			s.sizes[made], s.memoryTypes = info.AllocationSize, append(s.memoryTypes, info.MemoryTypeIndex)
		case *vk.ComputePipelineCreateInfo:
			s.stageFlags = info.Stage.Flags
		case *vk.DeviceCreateInfo:
			for f := (*vk.Features)(info.Next); f != nil; f = f.Next {
				s.enabled = append(s.enabled, f.Type)
			}
		}
	case strings.HasPrefix(name, "Destroy") || name == "FreeMemory":
		object := args[len(args)-2].Interface().(vk.Handle)
		if s.live[object] == "" || name == "DestroyInstance" && len(s.live) > 1 {
			t.Errorf("%s is called twice, or too early", name)
		}
		delete(s.live, object)
	}
}

// answer fills in what a function's last argument asks for.
func (s *standIn) answer(to any, args []reflect.Value) {
	const ample = 1 << 16
	switch to := to.(type) {
	case *vk.Properties:
		to.APIVersion = s.version
		copy(to.Name[:], "stand-in")
		for i := range unsafe.Sizeof(to.Limits) / 4 {
			*(*uint32)(unsafe.Add(unsafe.Pointer(&to.Limits), 4*i)) = ample
		}
		if subgroups := (*vk.PhysicalDeviceSubgroupProperties)(to.Next); subgroups != nil {
			subgroups.SubgroupSize, subgroups.SupportedStages, subgroups.SupportedOperations = 32, ample-1, ample-1
			floats := (*vk.FloatControlsProperties)(subgroups.Next)
			floats.Has, floats.RoundingModeIndependence = s.floats.Has, s.floats.RoundingModeIndependence
		}
	case *vk.Features:
		for ; to != nil; to = to.Next {
			for i := range to.Has {
				to.Has[i] = flag(i >= len(members(to.Type)) || !slices.Contains(s.lacks, members(to.Type)[i]))
			}
		}
	case *vk.QueueFamilyProperties:
		if *args[1].Interface().(*uint32) = 1; to != nil {
			to.QueueFlags = vk.QueueGraphics | vk.QueueCompute
		}
	case *vk.ExtensionProperties:
		*args[2].Interface().(*uint32) = vk.Count(s.extensions)
		for i := 0; to != nil && i < len(s.extensions); i++ {
			copy(unsafe.Slice(to, len(s.extensions))[i].ExtensionName[:], s.extensions[i])
		}
	case *vk.PhysicalDeviceMemoryProperties:
		to.MemoryTypeCount, to.MemoryHeaps[0].Size = 2, 1<<32
		to.MemoryTypes[0].PropertyFlags, to.MemoryTypes[1].PropertyFlags = vk.MemoryHostVisible|vk.MemoryHostCoherent, vk.MemoryDeviceLocal
	case *vk.FormatProperties:
		to.OptimalTilingFeatures = ample - 1
	case *vk.ImageFormatProperties:
		to.MaxMipLevels, to.MaxArrayLayers = ample, ample
	case *vk.MemoryRequirements:
		*to = vk.MemoryRequirements{Size: max(s.sizes[args[1].Interface().(vk.Handle)], 1), Alignment: 256, MemoryTypeBits: 3}
	case **byte:
		*to = vk.First(make([]byte, s.sizes[args[1].Interface().(vk.Handle)]))
	}
}
