package parallel

import "sync"

// A Cache remembers what has been worked out, for any number of goroutines.
// The zero Cache is empty.
type Cache[K comparable, V any] struct {
	mu     sync.RWMutex
	values map[K]V
}

// Get returns the value for a key, from compute if there is none yet. That may
// use the cache too, and may be called by several goroutines for one key.
func (c *Cache[K, V]) Get(key K, compute func() V) V {
	c.mu.RLock()
	value, known := c.values[key]
	c.mu.RUnlock()
	if known {
		return value
	}
	value = compute()
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.values == nil {
		c.values = map[K]V{}
	}
	c.values[key] = value
	return value
}
