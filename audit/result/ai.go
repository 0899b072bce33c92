package result

import "time"

// AI is what a site's robots.txt says to AI crawlers.
type AI struct {
	Training   Stance `json:"training"`
	Search     Stance `json:"search"`
	Assistants Stance `json:"assistants"`
	// Signals are the lines that say how the content may be used.
	Signals []string `json:"signals"`
}

// PurposeCount is the number of purposes that AI crawlers have.
const PurposeCount = 3

// Purposes names them, in the order of [AI.Stances].
var Purposes = [PurposeCount]string{"AI training", "AI search", "AI assistants"}

// Stances returns the stance on each of the [Purposes].
func (ai *AI) Stances() [PurposeCount]*Stance {
	return [...]*Stance{&ai.Training, &ai.Search, &ai.Assistants}
}

// Stance is a posture with its date.
type Stance struct {
	*Posture
	// Since is the run from which the posture has been the same. It is zero without a history.
	Since time.Time `json:"since,omitzero"`
}

// Posture is what the crawlers of one purpose may read. Sites share it, so it must not be changed.
type Posture struct {
	State PostureState `json:"state"`
	// Blocked may read no page but the home page. Open may read others.
	Blocked []string `json:"blocked"`
	Open    []string `json:"open"`
	// Limited are those of Open that may read only some pages, or not the home page.
	Limited []string `json:"limited,omitempty"`
	// Unknown are those for which the file can be read in more than one way.
	Unknown []string `json:"unknown,omitempty"`
	// Signature is the same for the same lists.
	Signature string `json:"signature"`
}

// PostureState sums up a posture.
type PostureState string

// Training is blocked if its main crawlers are. The other purposes are blocked if all their crawlers are.
const (
	PostureOpen    PostureState = "open"
	PostureMixed   PostureState = "mixed"
	PostureBlocked PostureState = "blocked"
)
