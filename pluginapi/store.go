package pluginapi

// A Store is a plugin's own key-value storage. A key is at most 1,024 bytes and its
// value 1 MiB of JSON. A write is durable when it returns.
type Store interface {
	// Get decodes the value under key into what into points to. If there is none,
	// it reports false and leaves that alone.
	Get(key string, into any) (found bool, err error)
	Set(key string, value any) error
	Delete(key string) error
	// Keys lists the keys that start with prefix, sorted.
	Keys(prefix string) ([]string, error)
	// Update runs f in a transaction: all that it writes through tx takes effect,
	// or none of it if f returns an error or panics.
	Update(f func(tx Store) error) error
	// ForCharacter returns separate storage for whichever character is current when
	// it is used.
	ForCharacter() Store
}
