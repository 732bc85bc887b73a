package text

import (
	"encoding/binary"
	"math"
)

// generationCost is about how many glyphs a generation of blocks holds.
const generationCost = 1 << 16

// blockCache remembers the labels that were used lately. When the young
// generation is full it replaces the old one, whose blocks move back if they
// are used again.
type blockCache struct {
	young, old map[string]*block
	cost       int
}

func (c *blockCache) get(key []byte) *block {
	b := c.young[string(key)]
	if b == nil {
		if b = c.old[string(key)]; b != nil {
			c.put(string(key), b)
		}
	}
	return b
}

func (c *blockCache) put(key string, b *block) {
	if c.young == nil || c.cost >= generationCost {
		c.young, c.old, c.cost = map[string]*block{}, c.young, 0
	}
	c.young[key] = b
	c.cost += len(b.glyphs) + len(key)/16 + 1
}

// appendKey appends all that a block's key holds before its text.
func appendKey(key []byte, st style, language string) []byte {
	for _, v := range [...]float32{st.size, st.width, st.lineHeight} {
		key = binary.LittleEndian.AppendUint32(key, math.Float32bits(v))
	}
	key = binary.AppendUvarint(append(key, byte(st.align)), uint64(len(language)))
	return append(key, language...)
}
