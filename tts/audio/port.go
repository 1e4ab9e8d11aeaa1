package audio

// A Direction tells loudspeakers from microphones.
type Direction int

// The directions.
const (
	Output Direction = iota
	Input
)

// CaptureRate is that of a microphone's samples.
const CaptureRate = 16_000

// A Port is where sound goes, or comes from. It is held only while it is in use, so
// sound follows the system's choice of device, and an idle Tomo holds none.
type Port struct {
	// Device is a name from [Port.Devices]. The system's choice stands in for one that
	// is empty or unplugged.
	Device string
	// Null plays in real time to nowhere, and records silence.
	Null bool
}

// A Playback follows a clip as it plays.
type Playback struct {
	Started func()
	// Level is given the loudness, from 0 to 1, about 20 times a second.
	Level func(float64)
	// Volume, from 0 to 1, is asked for as often.
	Volume func() float64
}
