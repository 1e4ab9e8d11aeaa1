//go:build cgo

package audio

import (
	"errors"
	"fmt"
	"runtime"
	"slices"
	"time"
	"unsafe"

	"github.com/gen2brain/malgo"
)

// stallLimit is how long a device may move no sound before it counts as gone.
const stallLimit = 5 * time.Second

var errStalled = errors.New("the sound device has stopped working")

// backends names the sound systems to try. Left to choose, the library falls
// back to its null device, and a machine with no sound would seem to speak.
func (p Port) backends() []malgo.Backend {
	if p.Null {
		return []malgo.Backend{malgo.BackendNull + 1} // the Go constant is one short of the C one
	}
	return []malgo.Backend{
		malgo.BackendWasapi, malgo.BackendDsound, malgo.BackendCoreaudio,
		malgo.BackendPulseaudio, malgo.BackendAlsa, malgo.BackendSndio, malgo.BackendOss,
	}
}

func (d Direction) kind() malgo.DeviceType {
	if d == Input {
		return malgo.Capture
	}
	return malgo.Playback
}

func (d Direction) missing(cause error) error {
	if d == Input {
		return fmt.Errorf("no microphone can be opened (%w)", cause)
	}
	return fmt.Errorf("no sound device can be opened (%w)", cause)
}

// connect runs use with the sound system. Windows ties that to one thread.
func (p Port) connect(d Direction, use func(malgo.Context) error) error {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	quietALSA()
	system, err := malgo.InitContext(p.backends(), malgo.ContextConfig{}, nil)
	if err != nil {
		return d.missing(err)
	}
	defer system.Free()
	defer func() { _ = system.Uninit() }()
	return use(system.Context)
}

// Devices lists the names of those that are plugged in.
func (p Port) Devices(d Direction) (names []string, err error) {
	err = p.connect(d, func(system malgo.Context) error {
		devices, err := system.Devices(d.kind())
		for _, device := range devices {
			names = append(names, device.Name())
		}
		return err
	})
	return names, err
}

// A stream is the shape of the sound that a device moves, as mono floats.
type stream struct {
	direction Direction
	rate      int
	period    time.Duration
	// move fills or reads a period's samples, on the device's thread.
	move func(samples []float32)
}

// run keeps the device going until during returns.
func (p Port) run(s stream, during func() error) error {
	return p.connect(s.direction, func(system malgo.Context) error {
		shape := malgo.SubConfig{Format: malgo.FormatF32, Channels: 1}
		if id := p.find(system, s.direction); id != nil {
			var pinner runtime.Pinner
			pinner.Pin(id)
			defer pinner.Unpin()
			shape.DeviceID = unsafe.Pointer(id)
		}
		config := malgo.DefaultDeviceConfig(s.direction.kind())
		config.Playback, config.Capture, config.SampleRate = shape, shape, uint32(s.rate)
		config.PeriodSizeInMilliseconds, config.Periods = uint32(s.period.Milliseconds()), 3

		device, err := malgo.InitDevice(system, config, malgo.DeviceCallbacks{Data: func(out, in []byte, frames uint32) {
			if s.direction == Input {
				out = in
			}
			s.move(unsafe.Slice((*float32)(unsafe.Pointer(unsafe.SliceData(out))), frames))
			// Without this, Go takes the callbacks for one long call, and its monitor wakes
			// thousands of times a second to preempt it.
			runtime.Gosched()
		}})
		if err != nil {
			return s.direction.missing(err)
		}
		defer device.Uninit()
		if err := device.Start(); err != nil {
			return s.direction.missing(err)
		}
		return during()
	})
}

// find returns nil for the system's choice.
func (p Port) find(system malgo.Context, d Direction) *malgo.DeviceID {
	if p.Device == "" {
		return nil
	}
	devices, _ := system.Devices(d.kind()) // opening the system's choice says what is wrong
	i := slices.IndexFunc(devices, func(device malgo.DeviceInfo) bool { return device.Name() == p.Device })
	if i < 0 {
		return nil
	}
	return new(devices[i].ID)
}
