<text id="t">
<s>
We	PRP	we
use	VBP	use
the	DT	the
sharp	JJ	sharp
toolag	NN	toolag
.	.	.
</s>
<s>
We	PRP	we
fix	VBP	fix
the	DT	the
sharp	JJ	sharp
toolah	NN	toolah
.	.	.
</s>
<s>
We	PRP	we
fix	VBP	fix
the	DT	the
toolcb	NN	toolcb
.	.	.
</s>
<s>
We	PRP	we
use	VBP	use
the	DT	the
toolbb	NN	toolbb
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
toolcas	NNS	toolca
.	.	.
</s>
<s>
We	PRP	we
use	VBP	use
the	DT	the
toolad	NN	toolad
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
big	JJ	big
toolcb	NN	toolcb
.	.	.
</s>
<s>
We	PRP	we
use	VBP	use
the	DT	the
toolaf	NN	toolaf
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
big	JJ	big
toolai	NN	toolai
.	.	.
</s>
<s>
We	PRP	we
eat	VBP	eat
the	DT	the
foodws	NNS	foodw
.	.	.
</s>
<s>
We	PRP	we
cook	VBP	cook
the	DT	the
tasty	JJ	tasty
foodgs	NNS	foodg
.	.	.
</s>
<s>
We	PRP	we
fix	VBP	fix
the	DT	the
toolbj	NN	toolbj
.	.	.
</s>
<s>
We	PRP	we
fix	VBP	fix
the	DT	the
toolbas	NNS	toolba
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
toolbe	NN	toolbe
.	.	.
</s>
<s>
We	PRP	we
fix	VBP	fix
the	DT	the
toolags	NNS	toolag
.	.	.
</s>
<s>
We	PRP	we
fix	VBP	fix
the	DT	the
sharp	JJ	sharp
toolbas	NNS	toolba
.	.	.
</s>
<s>
We	PRP	we
fix	VBP	fix
the	DT	the
toolbc	NN	toolbc
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
foodws	NNS	foodw
.	.	.
</s>
<s>
We	PRP	we
cook	VBP	cook
the	DT	the
foodws	NNS	foodw
.	.	.
</s>
<s>
We	PRP	we
use	VBP	use
the	DT	the
sharp	JJ	sharp
toolbg	NN	toolbg
.	.	.
</s>
<s>
We	PRP	we
fix	VBP	fix
the	DT	the
sharp	JJ	sharp
toolbfs	NNS	toolbf
.	.	.
</s>
<s>
We	PRP	we
eat	VBP	eat
the	DT	the
tasty	JJ	tasty
foodj	NN	foodj
.	.	.
</s>
<s>
We	PRP	we
fix	VBP	fix
the	DT	the
sharp	JJ	sharp
toolbk	NN	toolbk
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
big	JJ	big
toolac	NN	toolac
.	.	.
</s>
<s>
We	PRP	we
fix	VBP	fix
the	DT	the
sharp	JJ	sharp
toolaj	NN	toolaj
.	.	.
</s>
<s>
We	PRP	we
use	VBP	use
the	DT	the
toolbi	NN	toolbi
.	.	.
</s>
<s>
We	PRP	we
use	VBP	use
the	DT	the
sharp	JJ	sharp
toolca	NN	toolca
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
big	JJ	big
toolce	NN	toolce
.	.	.
</s>
<s>
We	PRP	we
eat	VBP	eat
the	DT	the
foodm	NN	foodm
.	.	.
</s>
<s>
We	PRP	we
fix	VBP	fix
the	DT	the
sharp	JJ	sharp
toolbk	NN	toolbk
.	.	.
</s>
<s>
We	PRP	we
use	VBP	use
the	DT	the
sharp	JJ	sharp
toolak	NN	toolak
.	.	.
</s>
<s>
We	PRP	we
cook	VBP	cook
the	DT	the
tasty	JJ	tasty
fooda	NN	fooda
.	.	.
</s>
<s>
We	PRP	we
cook	VBP	cook
the	DT	the
foodds	NNS	foodd
.	.	.
</s>
<s>
We	PRP	we
cook	VBP	cook
the	DT	the
foodfs	NNS	foodf
.	.	.
</s>
<s>
We	PRP	we
cook	VBP	cook
the	DT	the
foodrs	NNS	foodr
.	.	.
</s>
<s>
We	PRP	we
use	VBP	use
the	DT	the
toolccs	NNS	toolcc
.	.	.
</s>
<s>
We	PRP	we
use	VBP	use
the	DT	the
sharp	JJ	sharp
toolab	NN	toolab
.	.	.
</s>
<s>
We	PRP	we
fix	VBP	fix
the	DT	the
sharp	JJ	sharp
toolbfs	NNS	toolbf
.	.	.
</s>
<s>
We	PRP	we
eat	VBP	eat
the	DT	the
foodds	NNS	foodd
.	.	.
</s>
<s>
We	PRP	we
fix	VBP	fix
the	DT	the
sharp	JJ	sharp
toolbbs	NNS	toolbb
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
toolcd	NN	toolcd
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
toolak	NN	toolak
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
foodj	NN	foodj
.	.	.
</s>
<s>
We	PRP	we
cook	VBP	cook
the	DT	the
foods	NN	foods
.	.	.
</s>
<s>
We	PRP	we
use	VBP	use
the	DT	the
sharp	JJ	sharp
toolbds	NNS	toolbd
.	.	.
</s>
<s>
We	PRP	we
eat	VBP	eat
the	DT	the
foodvs	NNS	foodv
.	.	.
</s>
<s>
We	PRP	we
fix	VBP	fix
the	DT	the
toolca	NN	toolca
.	.	.
</s>
<s>
We	PRP	we
use	VBP	use
the	DT	the
sharp	JJ	sharp
toolai	NN	toolai
.	.	.
</s>
<s>
We	PRP	we
fix	VBP	fix
the	DT	the
toolacs	NNS	toolac
.	.	.
</s>
<s>
We	PRP	we
use	VBP	use
the	DT	the
toolbc	NN	toolbc
.	.	.
</s>
<s>
We	PRP	we
cook	VBP	cook
the	DT	the
foodvs	NNS	foodv
.	.	.
</s>
<s>
We	PRP	we
cook	VBP	cook
the	DT	the
foodbs	NNS	foodb
.	.	.
</s>
<s>
We	PRP	we
cook	VBP	cook
the	DT	the
foodc	NN	foodc
.	.	.
</s>
<s>
We	PRP	we
use	VBP	use
the	DT	the
toolbc	NN	toolbc
.	.	.
</s>
<s>
We	PRP	we
cook	VBP	cook
the	DT	the
foodts	NNS	foodt
.	.	.
</s>
<s>
We	PRP	we
fix	VBP	fix
the	DT	the
toolbls	NNS	toolbl
.	.	.
</s>
<s>
We	PRP	we
use	VBP	use
the	DT	the
sharp	JJ	sharp
toolak	NN	toolak
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
toolce	NN	toolce
.	.	.
</s>
<s>
We	PRP	we
use	VBP	use
the	DT	the
sharp	JJ	sharp
toolad	NN	toolad
.	.	.
</s>
<s>
We	PRP	we
eat	VBP	eat
the	DT	the
tasty	JJ	tasty
foodt	NN	foodt
.	.	.
</s>
<s>
We	PRP	we
use	VBP	use
the	DT	the
toolbh	NN	toolbh
.	.	.
</s>
<s>
We	PRP	we
cook	VBP	cook
the	DT	the
foodcs	NNS	foodc
.	.	.
</s>
<s>
We	PRP	we
fix	VBP	fix
the	DT	the
toolbg	NN	toolbg
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
foodp	NN	foodp
.	.	.
</s>
<s>
We	PRP	we
use	VBP	use
the	DT	the
toolbj	NN	toolbj
.	.	.
</s>
<s>
We	PRP	we
eat	VBP	eat
the	DT	the
tasty	JJ	tasty
foodos	NNS	foodo
.	.	.
</s>
<s>
We	PRP	we
use	VBP	use
the	DT	the
toolbj	NN	toolbj
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
toolbd	NN	toolbd
.	.	.
</s>
<s>
We	PRP	we
use	VBP	use
the	DT	the
sharp	JJ	sharp
toolcc	NN	toolcc
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
foodhs	NNS	foodh
.	.	.
</s>
<s>
We	PRP	we
eat	VBP	eat
the	DT	the
foodf	NN	foodf
.	.	.
</s>
<s>
We	PRP	we
eat	VBP	eat
the	DT	the
tasty	JJ	tasty
foode	NN	foode
.	.	.
</s>
<s>
We	PRP	we
use	VBP	use
the	DT	the
sharp	JJ	sharp
toolaa	NN	toolaa
.	.	.
</s>
<s>
We	PRP	we
fix	VBP	fix
the	DT	the
sharp	JJ	sharp
toolbb	NN	toolbb
.	.	.
</s>
<s>
We	PRP	we
cook	VBP	cook
the	DT	the
foodhs	NNS	foodh
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
toolal	NN	toolal
.	.	.
</s>
<s>
We	PRP	we
fix	VBP	fix
the	DT	the
sharp	JJ	sharp
toolab	NN	toolab
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
big	JJ	big
foodb	NN	foodb
.	.	.
</s>
<s>
We	PRP	we
fix	VBP	fix
the	DT	the
sharp	JJ	sharp
toolcf	NN	toolcf
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
foodbs	NNS	foodb
.	.	.
</s>
<s>
We	PRP	we
eat	VBP	eat
the	DT	the
tasty	JJ	tasty
foodks	NNS	foodk
.	.	.
</s>
<s>
We	PRP	we
fix	VBP	fix
the	DT	the
toolac	NN	toolac
.	.	.
</s>
<s>
We	PRP	we
fix	VBP	fix
the	DT	the
sharp	JJ	sharp
toolcc	NN	toolcc
.	.	.
</s>
<s>
We	PRP	we
use	VBP	use
the	DT	the
sharp	JJ	sharp
toolacs	NNS	toolac
.	.	.
</s>
<s>
We	PRP	we
eat	VBP	eat
the	DT	the
foodts	NNS	foodt
.	.	.
</s>
<s>
We	PRP	we
fix	VBP	fix
the	DT	the
toolcd	NN	toolcd
.	.	.
</s>
<s>
We	PRP	we
cook	VBP	cook
the	DT	the
tasty	JJ	tasty
foodos	NNS	foodo
.	.	.
</s>
<s>
We	PRP	we
cook	VBP	cook
the	DT	the
foodms	NNS	foodm
.	.	.
</s>
<s>
We	PRP	we
fix	VBP	fix
the	DT	the
sharp	JJ	sharp
toolbhs	NNS	toolbh
.	.	.
</s>
<s>
We	PRP	we
fix	VBP	fix
the	DT	the
toolbes	NNS	toolbe
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
foodss	NNS	foods
.	.	.
</s>
<s>
We	PRP	we
fix	VBP	fix
the	DT	the
toolbhs	NNS	toolbh
.	.	.
</s>
<s>
We	PRP	we
cook	VBP	cook
the	DT	the
foodbs	NNS	foodb
.	.	.
</s>
<s>
We	PRP	we
use	VBP	use
the	DT	the
sharp	JJ	sharp
toolbh	NN	toolbh
.	.	.
</s>
<s>
We	PRP	we
eat	VBP	eat
the	DT	the
foodbs	NNS	foodb
.	.	.
</s>
<s>
We	PRP	we
fix	VBP	fix
the	DT	the
toolcb	NN	toolcb
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
big	JJ	big
toolce	NN	toolce
.	.	.
</s>
<s>
We	PRP	we
use	VBP	use
the	DT	the
sharp	JJ	sharp
toolaa	NN	toolaa
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
foodv	NN	foodv
.	.	.
</s>
<s>
We	PRP	we
fix	VBP	fix
the	DT	the
toolal	NN	toolal
.	.	.
</s>
<s>
We	PRP	we
cook	VBP	cook
the	DT	the
foodxs	NNS	foodx
.	.	.
</s>
<s>
We	PRP	we
fix	VBP	fix
the	DT	the
sharp	JJ	sharp
toolcb	NN	toolcb
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
toolbg	NN	toolbg
.	.	.
</s>
<s>
We	PRP	we
use	VBP	use
the	DT	the
toolbd	NN	toolbd
.	.	.
</s>
<s>
We	PRP	we
use	VBP	use
the	DT	the
sharp	JJ	sharp
toolbc	NN	toolbc
.	.	.
</s>
<s>
We	PRP	we
cook	VBP	cook
the	DT	the
tasty	JJ	tasty
foodls	NNS	foodl
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
big	JJ	big
toolag	NN	toolag
.	.	.
</s>
<s>
We	PRP	we
use	VBP	use
the	DT	the
toolabs	NNS	toolab
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
big	JJ	big
toolae	NN	toolae
.	.	.
</s>
<s>
We	PRP	we
cook	VBP	cook
the	DT	the
tasty	JJ	tasty
foodks	NNS	foodk
.	.	.
</s>
<s>
We	PRP	we
fix	VBP	fix
the	DT	the
sharp	JJ	sharp
toolbe	NN	toolbe
.	.	.
</s>
<s>
We	PRP	we
fix	VBP	fix
the	DT	the
sharp	JJ	sharp
toolce	NN	toolce
.	.	.
</s>
<s>
We	PRP	we
eat	VBP	eat
the	DT	the
tasty	JJ	tasty
foodfs	NNS	foodf
.	.	.
</s>
<s>
We	PRP	we
use	VBP	use
the	DT	the
toolabs	NNS	toolab
.	.	.
</s>
<s>
We	PRP	we
eat	VBP	eat
the	DT	the
tasty	JJ	tasty
foodg	NN	foodg
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
big	JJ	big
toolags	NNS	toolag
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
foodcs	NNS	foodc
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
big	JJ	big
foodds	NNS	foodd
.	.	.
</s>
<s>
We	PRP	we
use	VBP	use
the	DT	the
toolabs	NNS	toolab
.	.	.
</s>
<s>
We	PRP	we
use	VBP	use
the	DT	the
toolbg	NN	toolbg
.	.	.
</s>
<s>
We	PRP	we
eat	VBP	eat
the	DT	the
tasty	JJ	tasty
foodxs	NNS	foodx
.	.	.
</s>
<s>
We	PRP	we
use	VBP	use
the	DT	the
sharp	JJ	sharp
toolbb	NN	toolbb
.	.	.
</s>
<s>
We	PRP	we
fix	VBP	fix
the	DT	the
toolaf	NN	toolaf
.	.	.
</s>
<s>
We	PRP	we
use	VBP	use
the	DT	the
toolbf	NN	toolbf
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
foodqs	NNS	foodq
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
big	JJ	big
foodrs	NNS	foodr
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
toolag	NN	toolag
.	.	.
</s>
<s>
We	PRP	we
use	VBP	use
the	DT	the
toolbf	NN	toolbf
.	.	.
</s>
<s>
We	PRP	we
fix	VBP	fix
the	DT	the
toolbe	NN	toolbe
.	.	.
</s>
<s>
We	PRP	we
use	VBP	use
the	DT	the
sharp	JJ	sharp
toolbk	NN	toolbk
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
big	JJ	big
toolbg	NN	toolbg
.	.	.
</s>
<s>
We	PRP	we
fix	VBP	fix
the	DT	the
toolca	NN	toolca
.	.	.
</s>
<s>
We	PRP	we
eat	VBP	eat
the	DT	the
foodrs	NNS	foodr
.	.	.
</s>
<s>
We	PRP	we
fix	VBP	fix
the	DT	the
toolcc	NN	toolcc
.	.	.
</s>
<s>
We	PRP	we
fix	VBP	fix
the	DT	the
sharp	JJ	sharp
toolah	NN	toolah
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
foodcs	NNS	foodc
.	.	.
</s>
<s>
We	PRP	we
use	VBP	use
the	DT	the
sharp	JJ	sharp
toolbe	NN	toolbe
.	.	.
</s>
<s>
We	PRP	we
fix	VBP	fix
the	DT	the
toolbl	NN	toolbl
.	.	.
</s>
<s>
We	PRP	we
cook	VBP	cook
the	DT	the
foodds	NNS	foodd
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
foodus	NNS	foodu
.	.	.
</s>
<s>
We	PRP	we
use	VBP	use
the	DT	the
toolbb	NN	toolbb
.	.	.
</s>
<s>
We	PRP	we
cook	VBP	cook
the	DT	the
foodns	NNS	foodn
.	.	.
</s>
<s>
We	PRP	we
fix	VBP	fix
the	DT	the
toolba	NN	toolba
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
big	JJ	big
foodps	NNS	foodp
.	.	.
</s>
<s>
We	PRP	we
use	VBP	use
the	DT	the
sharp	JJ	sharp
toolbds	NNS	toolbd
.	.	.
</s>
<s>
We	PRP	we
eat	VBP	eat
the	DT	the
foodts	NNS	foodt
.	.	.
</s>
<s>
We	PRP	we
use	VBP	use
the	DT	the
sharp	JJ	sharp
toolai	NN	toolai
.	.	.
</s>
<s>
We	PRP	we
use	VBP	use
the	DT	the
toolae	NN	toolae
.	.	.
</s>
<s>
We	PRP	we
use	VBP	use
the	DT	the
toolals	NNS	toolal
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
toolcb	NN	toolcb
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
toolbj	NN	toolbj
.	.	.
</s>
<s>
We	PRP	we
eat	VBP	eat
the	DT	the
foodos	NNS	foodo
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
toolba	NN	toolba
.	.	.
</s>
<s>
We	PRP	we
cook	VBP	cook
the	DT	the
tasty	JJ	tasty
foodds	NNS	foodd
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
foodcs	NNS	foodc
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
foodbs	NNS	foodb
.	.	.
</s>
<s>
We	PRP	we
use	VBP	use
the	DT	the
sharp	JJ	sharp
toolaj	NN	toolaj
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
big	JJ	big
foodds	NNS	foodd
.	.	.
</s>
<s>
We	PRP	we
fix	VBP	fix
the	DT	the
sharp	JJ	sharp
toolaf	NN	toolaf
.	.	.
</s>
<s>
We	PRP	we
cook	VBP	cook
the	DT	the
tasty	JJ	tasty
foodhs	NNS	foodh
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
big	JJ	big
toolcc	NN	toolcc
.	.	.
</s>
<s>
We	PRP	we
use	VBP	use
the	DT	the
sharp	JJ	sharp
toolabs	NNS	toolab
.	.	.
</s>
<s>
We	PRP	we
cook	VBP	cook
the	DT	the
foodis	NNS	foodi
.	.	.
</s>
<s>
We	PRP	we
use	VBP	use
the	DT	the
toolah	NN	toolah
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
toolac	NN	toolac
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
big	JJ	big
toolad	NN	toolad
.	.	.
</s>
<s>
We	PRP	we
fix	VBP	fix
the	DT	the
sharp	JJ	sharp
toolca	NN	toolca
.	.	.
</s>
<s>
We	PRP	we
cook	VBP	cook
the	DT	the
foodgs	NNS	foodg
.	.	.
</s>
<s>
We	PRP	we
fix	VBP	fix
the	DT	the
sharp	JJ	sharp
toolbj	NN	toolbj
.	.	.
</s>
<s>
We	PRP	we
eat	VBP	eat
the	DT	the
foodjs	NNS	foodj
.	.	.
</s>
<s>
We	PRP	we
use	VBP	use
the	DT	the
toolcf	NN	toolcf
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
big	JJ	big
foodrs	NNS	foodr
.	.	.
</s>
<s>
We	PRP	we
fix	VBP	fix
the	DT	the
toolaj	NN	toolaj
.	.	.
</s>
<s>
We	PRP	we
fix	VBP	fix
the	DT	the
toolbd	NN	toolbd
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
big	JJ	big
toolcb	NN	toolcb
.	.	.
</s>
<s>
We	PRP	we
use	VBP	use
the	DT	the
toolcc	NN	toolcc
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
big	JJ	big
foodss	NNS	foods
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
big	JJ	big
toolbd	NN	toolbd
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
big	JJ	big
foodhs	NNS	foodh
.	.	.
</s>
<s>
We	PRP	we
eat	VBP	eat
the	DT	the
foodl	NN	foodl
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
big	JJ	big
foodks	NNS	foodk
.	.	.
</s>
<s>
We	PRP	we
use	VBP	use
the	DT	the
sharp	JJ	sharp
toolcb	NN	toolcb
.	.	.
</s>
<s>
We	PRP	we
cook	VBP	cook
the	DT	the
tasty	JJ	tasty
foodms	NNS	foodm
.	.	.
</s>
<s>
We	PRP	we
eat	VBP	eat
the	DT	the
tasty	JJ	tasty
foodms	NNS	foodm
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
foodps	NNS	foodp
.	.	.
</s>
<s>
We	PRP	we
cook	VBP	cook
the	DT	the
foodvs	NNS	foodv
.	.	.
</s>
<s>
We	PRP	we
cook	VBP	cook
the	DT	the
tasty	JJ	tasty
foodjs	NNS	foodj
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
toolaj	NN	toolaj
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
big	JJ	big
toolbe	NN	toolbe
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
big	JJ	big
toolbl	NN	toolbl
.	.	.
</s>
<s>
We	PRP	we
use	VBP	use
the	DT	the
sharp	JJ	sharp
toolbjs	NNS	toolbj
.	.	.
</s>
<s>
We	PRP	we
use	VBP	use
the	DT	the
toolbf	NN	toolbf
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
toolcf	NN	toolcf
.	.	.
</s>
<s>
We	PRP	we
cook	VBP	cook
the	DT	the
tasty	JJ	tasty
foodns	NNS	foodn
.	.	.
</s>
<s>
We	PRP	we
cook	VBP	cook
the	DT	the
tasty	JJ	tasty
foodjs	NNS	foodj
.	.	.
</s>
<s>
We	PRP	we
use	VBP	use
the	DT	the
sharp	JJ	sharp
toolcc	NN	toolcc
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
toolae	NN	toolae
.	.	.
</s>
<s>
We	PRP	we
eat	VBP	eat
the	DT	the
tasty	JJ	tasty
foodus	NNS	foodu
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
toolbe	NN	toolbe
.	.	.
</s>
<s>
We	PRP	we
fix	VBP	fix
the	DT	the
toolaf	NN	toolaf
.	.	.
</s>
<s>
We	PRP	we
use	VBP	use
the	DT	the
sharp	JJ	sharp
toolbl	NN	toolbl
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
foodes	NNS	foode
.	.	.
</s>
<s>
We	PRP	we
fix	VBP	fix
the	DT	the
toolbcs	NNS	toolbc
.	.	.
</s>
<s>
We	PRP	we
fix	VBP	fix
the	DT	the
sharp	JJ	sharp
toolbg	NN	toolbg
.	.	.
</s>
<s>
We	PRP	we
cook	VBP	cook
the	DT	the
tasty	JJ	tasty
foodqs	NNS	foodq
.	.	.
</s>
<s>
We	PRP	we
eat	VBP	eat
the	DT	the
foodos	NNS	foodo
.	.	.
</s>
<s>
We	PRP	we
use	VBP	use
the	DT	the
sharp	JJ	sharp
toolae	NN	toolae
.	.	.
</s>
<s>
We	PRP	we
cook	VBP	cook
the	DT	the
foodqs	NNS	foodq
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
big	JJ	big
toolaa	NN	toolaa
.	.	.
</s>
<s>
We	PRP	we
eat	VBP	eat
the	DT	the
foodis	NNS	foodi
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
foodn	NN	foodn
.	.	.
</s>
<s>
We	PRP	we
fix	VBP	fix
the	DT	the
sharp	JJ	sharp
toolbi	NN	toolbi
.	.	.
</s>
<s>
We	PRP	we
fix	VBP	fix
the	DT	the
sharp	JJ	sharp
toolak	NN	toolak
.	.	.
</s>
<s>
We	PRP	we
cook	VBP	cook
the	DT	the
tasty	JJ	tasty
foodus	NNS	foodu
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
fooda	NN	fooda
.	.	.
</s>
<s>
We	PRP	we
eat	VBP	eat
the	DT	the
tasty	JJ	tasty
foodws	NNS	foodw
.	.	.
</s>
<s>
We	PRP	we
cook	VBP	cook
the	DT	the
tasty	JJ	tasty
foodgs	NNS	foodg
.	.	.
</s>
<s>
We	PRP	we
eat	VBP	eat
the	DT	the
tasty	JJ	tasty
foodos	NNS	foodo
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
big	JJ	big
toolcd	NN	toolcd
.	.	.
</s>
<s>
We	PRP	we
eat	VBP	eat
the	DT	the
foodp	NN	foodp
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
big	JJ	big
foodjs	NNS	foodj
.	.	.
</s>
<s>
We	PRP	we
cook	VBP	cook
the	DT	the
tasty	JJ	tasty
foodi	NN	foodi
.	.	.
</s>
<s>
We	PRP	we
use	VBP	use
the	DT	the
sharp	JJ	sharp
toolcb	NN	toolcb
.	.	.
</s>
<s>
We	PRP	we
use	VBP	use
the	DT	the
sharp	JJ	sharp
toolahs	NNS	toolah
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
foodss	NNS	foods
.	.	.
</s>
<s>
We	PRP	we
use	VBP	use
the	DT	the
toolcf	NN	toolcf
.	.	.
</s>
<s>
We	PRP	we
eat	VBP	eat
the	DT	the
foodrs	NNS	foodr
.	.	.
</s>
<s>
We	PRP	we
eat	VBP	eat
the	DT	the
tasty	JJ	tasty
foodgs	NNS	foodg
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
toolbjs	NNS	toolbj
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
big	JJ	big
foodes	NNS	foode
.	.	.
</s>
<s>
We	PRP	we
fix	VBP	fix
the	DT	the
sharp	JJ	sharp
toolah	NN	toolah
.	.	.
</s>
<s>
We	PRP	we
cook	VBP	cook
the	DT	the
tasty	JJ	tasty
foodps	NNS	foodp
.	.	.
</s>
<s>
We	PRP	we
fix	VBP	fix
the	DT	the
sharp	JJ	sharp
toolah	NN	toolah
.	.	.
</s>
<s>
We	PRP	we
cook	VBP	cook
the	DT	the
foodxs	NNS	foodx
.	.	.
</s>
<s>
We	PRP	we
use	VBP	use
the	DT	the
sharp	JJ	sharp
toolca	NN	toolca
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
big	JJ	big
foodks	NNS	foodk
.	.	.
</s>
<s>
We	PRP	we
eat	VBP	eat
the	DT	the
foodxs	NNS	foodx
.	.	.
</s>
<s>
We	PRP	we
use	VBP	use
the	DT	the
toolbfs	NNS	toolbf
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
big	JJ	big
toolbgs	NNS	toolbg
.	.	.
</s>
<s>
We	PRP	we
eat	VBP	eat
the	DT	the
tasty	JJ	tasty
foodb	NN	foodb
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
big	JJ	big
foodes	NNS	foode
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
big	JJ	big
foodfs	NNS	foodf
.	.	.
</s>
<s>
We	PRP	we
cook	VBP	cook
the	DT	the
tasty	JJ	tasty
foodns	NNS	foodn
.	.	.
</s>
<s>
We	PRP	we
use	VBP	use
the	DT	the
toolbks	NNS	toolbk
.	.	.
</s>
<s>
We	PRP	we
cook	VBP	cook
the	DT	the
tasty	JJ	tasty
foodls	NNS	foodl
.	.	.
</s>
<s>
We	PRP	we
eat	VBP	eat
the	DT	the
foodus	NNS	foodu
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
foodos	NNS	foodo
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
big	JJ	big
toolbl	NN	toolbl
.	.	.
</s>
<s>
We	PRP	we
use	VBP	use
the	DT	the
sharp	JJ	sharp
toolak	NN	toolak
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
foodps	NNS	foodp
.	.	.
</s>
<s>
We	PRP	we
use	VBP	use
the	DT	the
toolbhs	NNS	toolbh
.	.	.
</s>
<s>
We	PRP	we
fix	VBP	fix
the	DT	the
sharp	JJ	sharp
toolae	NN	toolae
.	.	.
</s>
<s>
We	PRP	we
eat	VBP	eat
the	DT	the
foodcs	NNS	foodc
.	.	.
</s>
<s>
We	PRP	we
eat	VBP	eat
the	DT	the
foodvs	NNS	foodv
.	.	.
</s>
<s>
We	PRP	we
use	VBP	use
the	DT	the
sharp	JJ	sharp
toolbks	NNS	toolbk
.	.	.
</s>
<s>
We	PRP	we
eat	VBP	eat
the	DT	the
tasty	JJ	tasty
foodcs	NNS	foodc
.	.	.
</s>
<s>
We	PRP	we
cook	VBP	cook
the	DT	the
foodi	NN	foodi
.	.	.
</s>
<s>
We	PRP	we
fix	VBP	fix
the	DT	the
toolai	NN	toolai
.	.	.
</s>
<s>
We	PRP	we
cook	VBP	cook
the	DT	the
foodas	NNS	fooda
.	.	.
</s>
<s>
We	PRP	we
fix	VBP	fix
the	DT	the
toolaa	NN	toolaa
.	.	.
</s>
<s>
We	PRP	we
use	VBP	use
the	DT	the
toolac	NN	toolac
.	.	.
</s>
<s>
We	PRP	we
use	VBP	use
the	DT	the
sharp	JJ	sharp
toolac	NN	toolac
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
big	JJ	big
foodrs	NNS	foodr
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
big	JJ	big
toolbk	NN	toolbk
.	.	.
</s>
<s>
We	PRP	we
cook	VBP	cook
the	DT	the
foodbs	NNS	foodb
.	.	.
</s>
<s>
We	PRP	we
eat	VBP	eat
the	DT	the
tasty	JJ	tasty
foodf	NN	foodf
.	.	.
</s>
<s>
We	PRP	we
fix	VBP	fix
the	DT	the
sharp	JJ	sharp
toolak	NN	toolak
.	.	.
</s>
<s>
We	PRP	we
eat	VBP	eat
the	DT	the
tasty	JJ	tasty
foodqs	NNS	foodq
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
toolcf	NN	toolcf
.	.	.
</s>
<s>
We	PRP	we
fix	VBP	fix
the	DT	the
toolcd	NN	toolcd
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
big	JJ	big
toolbb	NN	toolbb
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
toolcc	NN	toolcc
.	.	.
</s>
<s>
We	PRP	we
fix	VBP	fix
the	DT	the
toolad	NN	toolad
.	.	.
</s>
<s>
We	PRP	we
cook	VBP	cook
the	DT	the
tasty	JJ	tasty
foodas	NNS	fooda
.	.	.
</s>
<s>
We	PRP	we
use	VBP	use
the	DT	the
toolbg	NN	toolbg
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
big	JJ	big
toolbc	NN	toolbc
.	.	.
</s>
<s>
We	PRP	we
fix	VBP	fix
the	DT	the
sharp	JJ	sharp
toolaa	NN	toolaa
.	.	.
</s>
<s>
We	PRP	we
eat	VBP	eat
the	DT	the
tasty	JJ	tasty
foodps	NNS	foodp
.	.	.
</s>
<s>
We	PRP	we
eat	VBP	eat
the	DT	the
foodas	NNS	fooda
.	.	.
</s>
<s>
We	PRP	we
fix	VBP	fix
the	DT	the
toolak	NN	toolak
.	.	.
</s>
<s>
We	PRP	we
use	VBP	use
the	DT	the
toolaf	NN	toolaf
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
big	JJ	big
foodjs	NNS	foodj
.	.	.
</s>
<s>
We	PRP	we
fix	VBP	fix
the	DT	the
toolaa	NN	toolaa
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
big	JJ	big
foodgs	NNS	foodg
.	.	.
</s>
<s>
We	PRP	we
fix	VBP	fix
the	DT	the
sharp	JJ	sharp
toolcc	NN	toolcc
.	.	.
</s>
<s>
We	PRP	we
cook	VBP	cook
the	DT	the
foodos	NNS	foodo
.	.	.
</s>
<s>
We	PRP	we
eat	VBP	eat
the	DT	the
tasty	JJ	tasty
foodks	NNS	foodk
.	.	.
</s>
<s>
We	PRP	we
use	VBP	use
the	DT	the
sharp	JJ	sharp
toolbbs	NNS	toolbb
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
big	JJ	big
toolce	NN	toolce
.	.	.
</s>
<s>
We	PRP	we
eat	VBP	eat
the	DT	the
foodns	NNS	foodn
.	.	.
</s>
<s>
We	PRP	we
cook	VBP	cook
the	DT	the
foodv	NN	foodv
.	.	.
</s>
<s>
We	PRP	we
cook	VBP	cook
the	DT	the
foodos	NNS	foodo
.	.	.
</s>
<s>
We	PRP	we
cook	VBP	cook
the	DT	the
foodms	NNS	foodm
.	.	.
</s>
<s>
We	PRP	we
use	VBP	use
the	DT	the
toolbl	NN	toolbl
.	.	.
</s>
<s>
We	PRP	we
fix	VBP	fix
the	DT	the
sharp	JJ	sharp
toolah	NN	toolah
.	.	.
</s>
<s>
We	PRP	we
eat	VBP	eat
the	DT	the
foodas	NNS	fooda
.	.	.
</s>
<s>
We	PRP	we
fix	VBP	fix
the	DT	the
sharp	JJ	sharp
toolbc	NN	toolbc
.	.	.
</s>
<s>
We	PRP	we
cook	VBP	cook
the	DT	the
tasty	JJ	tasty
foodhs	NNS	foodh
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
big	JJ	big
toolbd	NN	toolbd
.	.	.
</s>
<s>
We	PRP	we
use	VBP	use
the	DT	the
sharp	JJ	sharp
toolbk	NN	toolbk
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
big	JJ	big
foodv	NN	foodv
.	.	.
</s>
<s>
We	PRP	we
cook	VBP	cook
the	DT	the
tasty	JJ	tasty
foodt	NN	foodt
.	.	.
</s>
<s>
We	PRP	we
cook	VBP	cook
the	DT	the
foodjs	NNS	foodj
.	.	.
</s>
<s>
We	PRP	we
use	VBP	use
the	DT	the
sharp	JJ	sharp
toolcb	NN	toolcb
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
toolba	NN	toolba
.	.	.
</s>
<s>
We	PRP	we
use	VBP	use
the	DT	the
sharp	JJ	sharp
toolae	NN	toolae
.	.	.
</s>
<s>
We	PRP	we
eat	VBP	eat
the	DT	the
tasty	JJ	tasty
foodqs	NNS	foodq
.	.	.
</s>
<s>
We	PRP	we
fix	VBP	fix
the	DT	the
sharp	JJ	sharp
toolbhs	NNS	toolbh
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
toolal	NN	toolal
.	.	.
</s>
<s>
We	PRP	we
cook	VBP	cook
the	DT	the
tasty	JJ	tasty
foodes	NNS	foode
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
big	JJ	big
foodf	NN	foodf
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
fooda	NN	fooda
.	.	.
</s>
<s>
We	PRP	we
eat	VBP	eat
the	DT	the
tasty	JJ	tasty
foodqs	NNS	foodq
.	.	.
</s>
<s>
We	PRP	we
cook	VBP	cook
the	DT	the
foodxs	NNS	foodx
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
toolbd	NN	toolbd
.	.	.
</s>
<s>
We	PRP	we
use	VBP	use
the	DT	the
sharp	JJ	sharp
toolafs	NNS	toolaf
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
foods	NN	foods
.	.	.
</s>
<s>
We	PRP	we
cook	VBP	cook
the	DT	the
foodhs	NNS	foodh
.	.	.
</s>
<s>
We	PRP	we
eat	VBP	eat
the	DT	the
foodls	NNS	foodl
.	.	.
</s>
<s>
We	PRP	we
eat	VBP	eat
the	DT	the
tasty	JJ	tasty
foodts	NNS	foodt
.	.	.
</s>
<s>
We	PRP	we
use	VBP	use
the	DT	the
toolac	NN	toolac
.	.	.
</s>
<s>
We	PRP	we
use	VBP	use
the	DT	the
sharp	JJ	sharp
toolbcs	NNS	toolbc
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
big	JJ	big
toolcd	NN	toolcd
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
big	JJ	big
foodhs	NNS	foodh
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
foode	NN	foode
.	.	.
</s>
<s>
We	PRP	we
eat	VBP	eat
the	DT	the
foodks	NNS	foodk
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
foodcs	NNS	foodc
.	.	.
</s>
<s>
We	PRP	we
use	VBP	use
the	DT	the
sharp	JJ	sharp
toolbg	NN	toolbg
.	.	.
</s>
<s>
We	PRP	we
fix	VBP	fix
the	DT	the
sharp	JJ	sharp
toolac	NN	toolac
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
toolah	NN	toolah
.	.	.
</s>
<s>
We	PRP	we
fix	VBP	fix
the	DT	the
toolae	NN	toolae
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
big	JJ	big
toolaf	NN	toolaf
.	.	.
</s>
<s>
We	PRP	we
use	VBP	use
the	DT	the
sharp	JJ	sharp
toolak	NN	toolak
.	.	.
</s>
<s>
We	PRP	we
cook	VBP	cook
the	DT	the
foodv	NN	foodv
.	.	.
</s>
<s>
We	PRP	we
cook	VBP	cook
the	DT	the
foodes	NNS	foode
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
big	JJ	big
foodx	NN	foodx
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
big	JJ	big
toolca	NN	toolca
.	.	.
</s>
<s>
We	PRP	we
use	VBP	use
the	DT	the
sharp	JJ	sharp
toolal	NN	toolal
.	.	.
</s>
<s>
We	PRP	we
eat	VBP	eat
the	DT	the
tasty	JJ	tasty
foodos	NNS	foodo
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
big	JJ	big
toolca	NN	toolca
.	.	.
</s>
<s>
We	PRP	we
eat	VBP	eat
the	DT	the
tasty	JJ	tasty
foodas	NNS	fooda
.	.	.
</s>
<s>
We	PRP	we
eat	VBP	eat
the	DT	the
foodes	NNS	foode
.	.	.
</s>
<s>
We	PRP	we
fix	VBP	fix
the	DT	the
toolbj	NN	toolbj
.	.	.
</s>
<s>
We	PRP	we
eat	VBP	eat
the	DT	the
tasty	JJ	tasty
foodr	NN	foodr
.	.	.
</s>
<s>
We	PRP	we
fix	VBP	fix
the	DT	the
sharp	JJ	sharp
toolbd	NN	toolbd
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
big	JJ	big
toolah	NN	toolah
.	.	.
</s>
<s>
We	PRP	we
eat	VBP	eat
the	DT	the
foodxs	NNS	foodx
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
toolal	NN	toolal
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
foodts	NNS	foodt
.	.	.
</s>
<s>
We	PRP	we
use	VBP	use
the	DT	the
toolaa	NN	toolaa
.	.	.
</s>
<s>
We	PRP	we
fix	VBP	fix
the	DT	the
toolbfs	NNS	toolbf
.	.	.
</s>
<s>
We	PRP	we
eat	VBP	eat
the	DT	the
foodp	NN	foodp
.	.	.
</s>
<s>
We	PRP	we
use	VBP	use
the	DT	the
sharp	JJ	sharp
toolbj	NN	toolbj
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
big	JJ	big
toolbl	NN	toolbl
.	.	.
</s>
<s>
We	PRP	we
fix	VBP	fix
the	DT	the
toolai	NN	toolai
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
big	JJ	big
toolals	NNS	toolal
.	.	.
</s>
<s>
We	PRP	we
fix	VBP	fix
the	DT	the
toolals	NNS	toolal
.	.	.
</s>
<s>
We	PRP	we
cook	VBP	cook
the	DT	the
foodds	NNS	foodd
.	.	.
</s>
<s>
We	PRP	we
use	VBP	use
the	DT	the
sharp	JJ	sharp
toolag	NN	toolag
.	.	.
</s>
<s>
We	PRP	we
eat	VBP	eat
the	DT	the
foodgs	NNS	foodg
.	.	.
</s>
<s>
We	PRP	we
cook	VBP	cook
the	DT	the
tasty	JJ	tasty
foodas	NNS	fooda
.	.	.
</s>
<s>
We	PRP	we
cook	VBP	cook
the	DT	the
tasty	JJ	tasty
foodo	NN	foodo
.	.	.
</s>
<s>
We	PRP	we
fix	VBP	fix
the	DT	the
sharp	JJ	sharp
toolae	NN	toolae
.	.	.
</s>
<s>
We	PRP	we
use	VBP	use
the	DT	the
toolaes	NNS	toolae
.	.	.
</s>
<s>
We	PRP	we
fix	VBP	fix
the	DT	the
toolaj	NN	toolaj
.	.	.
</s>
<s>
We	PRP	we
use	VBP	use
the	DT	the
toolaj	NN	toolaj
.	.	.
</s>
<s>
We	PRP	we
cook	VBP	cook
the	DT	the
tasty	JJ	tasty
foodws	NNS	foodw
.	.	.
</s>
<s>
We	PRP	we
use	VBP	use
the	DT	the
toolbl	NN	toolbl
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
foodms	NNS	foodm
.	.	.
</s>
<s>
We	PRP	we
use	VBP	use
the	DT	the
sharp	JJ	sharp
toolbks	NNS	toolbk
.	.	.
</s>
<s>
We	PRP	we
fix	VBP	fix
the	DT	the
sharp	JJ	sharp
toolab	NN	toolab
.	.	.
</s>
<s>
We	PRP	we
eat	VBP	eat
the	DT	the
tasty	JJ	tasty
foodms	NNS	foodm
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
toolae	NN	toolae
.	.	.
</s>
<s>
We	PRP	we
use	VBP	use
the	DT	the
sharp	JJ	sharp
toolcf	NN	toolcf
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
big	JJ	big
toolbf	NN	toolbf
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
toolai	NN	toolai
.	.	.
</s>
<s>
We	PRP	we
use	VBP	use
the	DT	the
sharp	JJ	sharp
toolaj	NN	toolaj
.	.	.
</s>
<s>
We	PRP	we
use	VBP	use
the	DT	the
sharp	JJ	sharp
toolad	NN	toolad
.	.	.
</s>
<s>
We	PRP	we
cook	VBP	cook
the	DT	the
foodqs	NNS	foodq
.	.	.
</s>
<s>
We	PRP	we
fix	VBP	fix
the	DT	the
toolcc	NN	toolcc
.	.	.
</s>
<s>
We	PRP	we
use	VBP	use
the	DT	the
sharp	JJ	sharp
toolcc	NN	toolcc
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
big	JJ	big
toolbes	NNS	toolbe
.	.	.
</s>
<s>
We	PRP	we
use	VBP	use
the	DT	the
toolbas	NNS	toolba
.	.	.
</s>
<s>
We	PRP	we
fix	VBP	fix
the	DT	the
toolca	NN	toolca
.	.	.
</s>
<s>
We	PRP	we
use	VBP	use
the	DT	the
sharp	JJ	sharp
toolcf	NN	toolcf
.	.	.
</s>
<s>
We	PRP	we
use	VBP	use
the	DT	the
sharp	JJ	sharp
toolal	NN	toolal
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
big	JJ	big
foodes	NNS	foode
.	.	.
</s>
<s>
We	PRP	we
use	VBP	use
the	DT	the
toolbl	NN	toolbl
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
big	JJ	big
toolbk	NN	toolbk
.	.	.
</s>
<s>
We	PRP	we
cook	VBP	cook
the	DT	the
foodxs	NNS	foodx
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
big	JJ	big
foodds	NNS	foodd
.	.	.
</s>
<s>
We	PRP	we
use	VBP	use
the	DT	the
sharp	JJ	sharp
toolbb	NN	toolbb
.	.	.
</s>
<s>
We	PRP	we
fix	VBP	fix
the	DT	the
toolaa	NN	toolaa
.	.	.
</s>
<s>
We	PRP	we
cook	VBP	cook
the	DT	the
tasty	JJ	tasty
foodps	NNS	foodp
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
big	JJ	big
foodr	NN	foodr
.	.	.
</s>
<s>
We	PRP	we
fix	VBP	fix
the	DT	the
toolbh	NN	toolbh
.	.	.
</s>
<s>
We	PRP	we
cook	VBP	cook
the	DT	the
foodss	NNS	foods
.	.	.
</s>
<s>
We	PRP	we
use	VBP	use
the	DT	the
toolbi	NN	toolbi
.	.	.
</s>
<s>
We	PRP	we
use	VBP	use
the	DT	the
toolaf	NN	toolaf
.	.	.
</s>
<s>
We	PRP	we
use	VBP	use
the	DT	the
sharp	JJ	sharp
toolba	NN	toolba
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
big	JJ	big
foodss	NNS	foods
.	.	.
</s>
<s>
We	PRP	we
use	VBP	use
the	DT	the
sharp	JJ	sharp
toolba	NN	toolba
.	.	.
</s>
<s>
We	PRP	we
use	VBP	use
the	DT	the
toolag	NN	toolag
.	.	.
</s>
<s>
We	PRP	we
use	VBP	use
the	DT	the
toolai	NN	toolai
.	.	.
</s>
<s>
We	PRP	we
use	VBP	use
the	DT	the
sharp	JJ	sharp
toolbl	NN	toolbl
.	.	.
</s>
<s>
We	PRP	we
use	VBP	use
the	DT	the
sharp	JJ	sharp
toolcd	NN	toolcd
.	.	.
</s>
<s>
We	PRP	we
eat	VBP	eat
the	DT	the
tasty	JJ	tasty
foodfs	NNS	foodf
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
toolads	NNS	toolad
.	.	.
</s>
<s>
We	PRP	we
cook	VBP	cook
the	DT	the
foodfs	NNS	foodf
.	.	.
</s>
<s>
We	PRP	we
fix	VBP	fix
the	DT	the
sharp	JJ	sharp
toolbh	NN	toolbh
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
toolces	NNS	toolce
.	.	.
</s>
<s>
We	PRP	we
use	VBP	use
the	DT	the
sharp	JJ	sharp
toolbf	NN	toolbf
.	.	.
</s>
<s>
We	PRP	we
eat	VBP	eat
the	DT	the
tasty	JJ	tasty
foodis	NNS	foodi
.	.	.
</s>
<s>
We	PRP	we
fix	VBP	fix
the	DT	the
toolcb	NN	toolcb
.	.	.
</s>
<s>
We	PRP	we
use	VBP	use
the	DT	the
sharp	JJ	sharp
toolbc	NN	toolbc
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
foodns	NNS	foodn
.	.	.
</s>
<s>
We	PRP	we
use	VBP	use
the	DT	the
sharp	JJ	sharp
toolbi	NN	toolbi
.	.	.
</s>
<s>
We	PRP	we
cook	VBP	cook
the	DT	the
tasty	JJ	tasty
foodss	NNS	foods
.	.	.
</s>
<s>
We	PRP	we
eat	VBP	eat
the	DT	the
tasty	JJ	tasty
foodb	NN	foodb
.	.	.
</s>
<s>
We	PRP	we
fix	VBP	fix
the	DT	the
toolcf	NN	toolcf
.	.	.
</s>
<s>
We	PRP	we
cook	VBP	cook
the	DT	the
tasty	JJ	tasty
foodes	NNS	foode
.	.	.
</s>
<s>
We	PRP	we
fix	VBP	fix
the	DT	the
sharp	JJ	sharp
toolak	NN	toolak
.	.	.
</s>
<s>
We	PRP	we
use	VBP	use
the	DT	the
sharp	JJ	sharp
toolag	NN	toolag
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
toolcf	NN	toolcf
.	.	.
</s>
<s>
We	PRP	we
cook	VBP	cook
the	DT	the
foodls	NNS	foodl
.	.	.
</s>
<s>
We	PRP	we
cook	VBP	cook
the	DT	the
tasty	JJ	tasty
foodos	NNS	foodo
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
big	JJ	big
foodi	NN	foodi
.	.	.
</s>
<s>
We	PRP	we
use	VBP	use
the	DT	the
toolce	NN	toolce
.	.	.
</s>
<s>
We	PRP	we
use	VBP	use
the	DT	the
toolbh	NN	toolbh
.	.	.
</s>
<s>
We	PRP	we
use	VBP	use
the	DT	the
sharp	JJ	sharp
toolbk	NN	toolbk
.	.	.
</s>
<s>
We	PRP	we
eat	VBP	eat
the	DT	the
foodls	NNS	foodl
.	.	.
</s>
<s>
We	PRP	we
eat	VBP	eat
the	DT	the
foodvs	NNS	foodv
.	.	.
</s>
<s>
We	PRP	we
use	VBP	use
the	DT	the
sharp	JJ	sharp
toolab	NN	toolab
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
big	JJ	big
foodfs	NNS	foodf
.	.	.
</s>
<s>
We	PRP	we
cook	VBP	cook
the	DT	the
tasty	JJ	tasty
foodrs	NNS	foodr
.	.	.
</s>
<s>
We	PRP	we
use	VBP	use
the	DT	the
sharp	JJ	sharp
toolbl	NN	toolbl
.	.	.
</s>
<s>
We	PRP	we
eat	VBP	eat
the	DT	the
foodls	NNS	foodl
.	.	.
</s>
<s>
We	PRP	we
cook	VBP	cook
the	DT	the
foodus	NNS	foodu
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
big	JJ	big
foodu	NN	foodu
.	.	.
</s>
<s>
We	PRP	we
eat	VBP	eat
the	DT	the
foodis	NNS	foodi
.	.	.
</s>
<s>
We	PRP	we
eat	VBP	eat
the	DT	the
foodks	NNS	foodk
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
big	JJ	big
toolag	NN	toolag
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
big	JJ	big
toolbc	NN	toolbc
.	.	.
</s>
<s>
We	PRP	we
fix	VBP	fix
the	DT	the
sharp	JJ	sharp
toolbh	NN	toolbh
.	.	.
</s>
<s>
We	PRP	we
eat	VBP	eat
the	DT	the
tasty	JJ	tasty
foode	NN	foode
.	.	.
</s>
<s>
We	PRP	we
eat	VBP	eat
the	DT	the
foodls	NNS	foodl
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
big	JJ	big
foodas	NNS	fooda
.	.	.
</s>
<s>
We	PRP	we
use	VBP	use
the	DT	the
sharp	JJ	sharp
toolal	NN	toolal
.	.	.
</s>
<s>
We	PRP	we
eat	VBP	eat
the	DT	the
foodgs	NNS	foodg
.	.	.
</s>
<s>
We	PRP	we
eat	VBP	eat
the	DT	the
tasty	JJ	tasty
foodi	NN	foodi
.	.	.
</s>
<s>
We	PRP	we
fix	VBP	fix
the	DT	the
sharp	JJ	sharp
toolbi	NN	toolbi
.	.	.
</s>
<s>
We	PRP	we
use	VBP	use
the	DT	the
toolah	NN	toolah
.	.	.
</s>
<s>
We	PRP	we
fix	VBP	fix
the	DT	the
toolbe	NN	toolbe
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
toolals	NNS	toolal
.	.	.
</s>
<s>
We	PRP	we
use	VBP	use
the	DT	the
toolac	NN	toolac
.	.	.
</s>
<s>
We	PRP	we
cook	VBP	cook
the	DT	the
tasty	JJ	tasty
foodts	NNS	foodt
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
big	JJ	big
toolbgs	NNS	toolbg
.	.	.
</s>
<s>
We	PRP	we
use	VBP	use
the	DT	the
sharp	JJ	sharp
toolai	NN	toolai
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
big	JJ	big
toolac	NN	toolac
.	.	.
</s>
<s>
We	PRP	we
cook	VBP	cook
the	DT	the
tasty	JJ	tasty
foodvs	NNS	foodv
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
toolbi	NN	toolbi
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
toolai	NN	toolai
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
toolaj	NN	toolaj
.	.	.
</s>
<s>
We	PRP	we
use	VBP	use
the	DT	the
toolac	NN	toolac
.	.	.
</s>
<s>
We	PRP	we
eat	VBP	eat
the	DT	the
foodcs	NNS	foodc
.	.	.
</s>
<s>
We	PRP	we
eat	VBP	eat
the	DT	the
tasty	JJ	tasty
foodt	NN	foodt
.	.	.
</s>
<s>
We	PRP	we
fix	VBP	fix
the	DT	the
sharp	JJ	sharp
toolcb	NN	toolcb
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
foodqs	NNS	foodq
.	.	.
</s>
<s>
We	PRP	we
fix	VBP	fix
the	DT	the
sharp	JJ	sharp
toolbj	NN	toolbj
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
foodts	NNS	foodt
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
big	JJ	big
foodgs	NNS	foodg
.	.	.
</s>
<s>
We	PRP	we
eat	VBP	eat
the	DT	the
foodps	NNS	foodp
.	.	.
</s>
<s>
We	PRP	we
fix	VBP	fix
the	DT	the
toolbk	NN	toolbk
.	.	.
</s>
<s>
We	PRP	we
cook	VBP	cook
the	DT	the
foodn	NN	foodn
.	.	.
</s>
<s>
We	PRP	we
fix	VBP	fix
the	DT	the
toolaj	NN	toolaj
.	.	.
</s>
<s>
We	PRP	we
fix	VBP	fix
the	DT	the
sharp	JJ	sharp
toolbh	NN	toolbh
.	.	.
</s>
<s>
We	PRP	we
cook	VBP	cook
the	DT	the
foodls	NNS	foodl
.	.	.
</s>
<s>
We	PRP	we
fix	VBP	fix
the	DT	the
sharp	JJ	sharp
toolad	NN	toolad
.	.	.
</s>
<s>
We	PRP	we
fix	VBP	fix
the	DT	the
sharp	JJ	sharp
toolak	NN	toolak
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
big	JJ	big
foodks	NNS	foodk
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
foodls	NNS	foodl
.	.	.
</s>
<s>
We	PRP	we
fix	VBP	fix
the	DT	the
sharp	JJ	sharp
toolad	NN	toolad
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
toolad	NN	toolad
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
big	JJ	big
foodss	NNS	foods
.	.	.
</s>
<s>
We	PRP	we
cook	VBP	cook
the	DT	the
foodes	NNS	foode
.	.	.
</s>
<s>
We	PRP	we
fix	VBP	fix
the	DT	the
toolbl	NN	toolbl
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
big	JJ	big
foodis	NNS	foodi
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
toolbd	NN	toolbd
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
big	JJ	big
foodqs	NNS	foodq
.	.	.
</s>
<s>
We	PRP	we
cook	VBP	cook
the	DT	the
tasty	JJ	tasty
foodws	NNS	foodw
.	.	.
</s>
<s>
We	PRP	we
use	VBP	use
the	DT	the
toolad	NN	toolad
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
big	JJ	big
toolaa	NN	toolaa
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
big	JJ	big
toolag	NN	toolag
.	.	.
</s>
<s>
We	PRP	we
cook	VBP	cook
the	DT	the
foodos	NNS	foodo
.	.	.
</s>
<s>
We	PRP	we
use	VBP	use
the	DT	the
sharp	JJ	sharp
toolags	NNS	toolag
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
foodfs	NNS	foodf
.	.	.
</s>
<s>
We	PRP	we
eat	VBP	eat
the	DT	the
tasty	JJ	tasty
foodxs	NNS	foodx
.	.	.
</s>
<s>
We	PRP	we
eat	VBP	eat
the	DT	the
tasty	JJ	tasty
foodws	NNS	foodw
.	.	.
</s>
<s>
We	PRP	we
use	VBP	use
the	DT	the
toolcds	NNS	toolcd
.	.	.
</s>
<s>
We	PRP	we
cook	VBP	cook
the	DT	the
foodr	NN	foodr
.	.	.
</s>
<s>
We	PRP	we
eat	VBP	eat
the	DT	the
foodks	NNS	foodk
.	.	.
</s>
<s>
We	PRP	we
fix	VBP	fix
the	DT	the
toolais	NNS	toolai
.	.	.
</s>
<s>
We	PRP	we
cook	VBP	cook
the	DT	the
foodas	NNS	fooda
.	.	.
</s>
<s>
We	PRP	we
use	VBP	use
the	DT	the
toolbb	NN	toolbb
.	.	.
</s>
<s>
We	PRP	we
fix	VBP	fix
the	DT	the
toolbf	NN	toolbf
.	.	.
</s>
<s>
We	PRP	we
use	VBP	use
the	DT	the
sharp	JJ	sharp
toolbj	NN	toolbj
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
toolca	NN	toolca
.	.	.
</s>
<s>
We	PRP	we
eat	VBP	eat
the	DT	the
tasty	JJ	tasty
foodjs	NNS	foodj
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
big	JJ	big
foodws	NNS	foodw
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
big	JJ	big
toolbbs	NNS	toolbb
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
big	JJ	big
foodks	NNS	foodk
.	.	.
</s>
<s>
We	PRP	we
fix	VBP	fix
the	DT	the
toolbis	NNS	toolbi
.	.	.
</s>
<s>
We	PRP	we
eat	VBP	eat
the	DT	the
foodhs	NNS	foodh
.	.	.
</s>
<s>
We	PRP	we
use	VBP	use
the	DT	the
toolce	NN	toolce
.	.	.
</s>
<s>
We	PRP	we
cook	VBP	cook
the	DT	the
tasty	JJ	tasty
foodu	NN	foodu
.	.	.
</s>
<s>
We	PRP	we
use	VBP	use
the	DT	the
sharp	JJ	sharp
toolab	NN	toolab
.	.	.
</s>
<s>
We	PRP	we
cook	VBP	cook
the	DT	the
tasty	JJ	tasty
foodbs	NNS	foodb
.	.	.
</s>
<s>
We	PRP	we
use	VBP	use
the	DT	the
sharp	JJ	sharp
toolajs	NNS	toolaj
.	.	.
</s>
<s>
We	PRP	we
use	VBP	use
the	DT	the
sharp	JJ	sharp
toolaks	NNS	toolak
.	.	.
</s>
<s>
We	PRP	we
cook	VBP	cook
the	DT	the
foodvs	NNS	foodv
.	.	.
</s>
<s>
We	PRP	we
use	VBP	use
the	DT	the
toolae	NN	toolae
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
big	JJ	big
toolaf	NN	toolaf
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
foodfs	NNS	foodf
.	.	.
</s>
<s>
We	PRP	we
use	VBP	use
the	DT	the
sharp	JJ	sharp
toolbc	NN	toolbc
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
foodm	NN	foodm
.	.	.
</s>
<s>
We	PRP	we
eat	VBP	eat
the	DT	the
foodgs	NNS	foodg
.	.	.
</s>
<s>
We	PRP	we
cook	VBP	cook
the	DT	the
tasty	JJ	tasty
foodd	NN	foodd
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
big	JJ	big
toolal	NN	toolal
.	.	.
</s>
<s>
We	PRP	we
cook	VBP	cook
the	DT	the
foodw	NN	foodw
.	.	.
</s>
<s>
We	PRP	we
fix	VBP	fix
the	DT	the
sharp	JJ	sharp
toolbd	NN	toolbd
.	.	.
</s>
<s>
We	PRP	we
cook	VBP	cook
the	DT	the
tasty	JJ	tasty
foodx	NN	foodx
.	.	.
</s>
<s>
We	PRP	we
eat	VBP	eat
the	DT	the
tasty	JJ	tasty
foodis	NNS	foodi
.	.	.
</s>
<s>
We	PRP	we
cook	VBP	cook
the	DT	the
foodxs	NNS	foodx
.	.	.
</s>
<s>
We	PRP	we
eat	VBP	eat
the	DT	the
foodj	NN	foodj
.	.	.
</s>
<s>
We	PRP	we
cook	VBP	cook
the	DT	the
tasty	JJ	tasty
foodfs	NNS	foodf
.	.	.
</s>
<s>
We	PRP	we
eat	VBP	eat
the	DT	the
tasty	JJ	tasty
foodps	NNS	foodp
.	.	.
</s>
<s>
We	PRP	we
fix	VBP	fix
the	DT	the
sharp	JJ	sharp
toolca	NN	toolca
.	.	.
</s>
<s>
We	PRP	we
use	VBP	use
the	DT	the
toolcc	NN	toolcc
.	.	.
</s>
<s>
We	PRP	we
use	VBP	use
the	DT	the
toolca	NN	toolca
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
big	JJ	big
foodts	NNS	foodt
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
big	JJ	big
foodb	NN	foodb
.	.	.
</s>
<s>
We	PRP	we
cook	VBP	cook
the	DT	the
tasty	JJ	tasty
foodus	NNS	foodu
.	.	.
</s>
<s>
We	PRP	we
use	VBP	use
the	DT	the
toolcd	NN	toolcd
.	.	.
</s>
<s>
We	PRP	we
eat	VBP	eat
the	DT	the
tasty	JJ	tasty
foodns	NNS	foodn
.	.	.
</s>
<s>
We	PRP	we
fix	VBP	fix
the	DT	the
sharp	JJ	sharp
toolce	NN	toolce
.	.	.
</s>
<s>
We	PRP	we
eat	VBP	eat
the	DT	the
tasty	JJ	tasty
foodk	NN	foodk
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
foodus	NNS	foodu
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
big	JJ	big
foodns	NNS	foodn
.	.	.
</s>
<s>
We	PRP	we
use	VBP	use
the	DT	the
toolai	NN	toolai
.	.	.
</s>
<s>
We	PRP	we
cook	VBP	cook
the	DT	the
foodvs	NNS	foodv
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
foodws	NNS	foodw
.	.	.
</s>
<s>
We	PRP	we
fix	VBP	fix
the	DT	the
toolbd	NN	toolbd
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
foodh	NN	foodh
.	.	.
</s>
<s>
We	PRP	we
cook	VBP	cook
the	DT	the
foodc	NN	foodc
.	.	.
</s>
<s>
We	PRP	we
cook	VBP	cook
the	DT	the
tasty	JJ	tasty
foodd	NN	foodd
.	.	.
</s>
<s>
We	PRP	we
fix	VBP	fix
the	DT	the
toolcfs	NNS	toolcf
.	.	.
</s>
<s>
We	PRP	we
cook	VBP	cook
the	DT	the
foodus	NNS	foodu
.	.	.
</s>
<s>
We	PRP	we
use	VBP	use
the	DT	the
sharp	JJ	sharp
toolbgs	NNS	toolbg
.	.	.
</s>
<s>
We	PRP	we
eat	VBP	eat
the	DT	the
tasty	JJ	tasty
foodi	NN	foodi
.	.	.
</s>
<s>
We	PRP	we
cook	VBP	cook
the	DT	the
foodis	NNS	foodi
.	.	.
</s>
<s>
We	PRP	we
use	VBP	use
the	DT	the
sharp	JJ	sharp
toolah	NN	toolah
.	.	.
</s>
<s>
We	PRP	we
eat	VBP	eat
the	DT	the
tasty	JJ	tasty
foodhs	NNS	foodh
.	.	.
</s>
<s>
We	PRP	we
use	VBP	use
the	DT	the
toolbe	NN	toolbe
.	.	.
</s>
<s>
We	PRP	we
use	VBP	use
the	DT	the
toolab	NN	toolab
.	.	.
</s>
<s>
We	PRP	we
eat	VBP	eat
the	DT	the
foodds	NNS	foodd
.	.	.
</s>
<s>
We	PRP	we
cook	VBP	cook
the	DT	the
foodps	NNS	foodp
.	.	.
</s>
<s>
We	PRP	we
fix	VBP	fix
the	DT	the
toolba	NN	toolba
.	.	.
</s>
<s>
We	PRP	we
fix	VBP	fix
the	DT	the
sharp	JJ	sharp
toolbj	NN	toolbj
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
toolbb	NN	toolbb
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
big	JJ	big
foodl	NN	foodl
.	.	.
</s>
<s>
We	PRP	we
cook	VBP	cook
the	DT	the
foodns	NNS	foodn
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
big	JJ	big
foodjs	NNS	foodj
.	.	.
</s>
<s>
We	PRP	we
cook	VBP	cook
the	DT	the
foodss	NNS	foods
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
foodw	NN	foodw
.	.	.
</s>
<s>
We	PRP	we
fix	VBP	fix
the	DT	the
toolba	NN	toolba
.	.	.
</s>
<s>
We	PRP	we
eat	VBP	eat
the	DT	the
foodms	NNS	foodm
.	.	.
</s>
<s>
We	PRP	we
eat	VBP	eat
the	DT	the
tasty	JJ	tasty
foodns	NNS	foodn
.	.	.
</s>
<s>
We	PRP	we
fix	VBP	fix
the	DT	the
toolaf	NN	toolaf
.	.	.
</s>
<s>
We	PRP	we
use	VBP	use
the	DT	the
sharp	JJ	sharp
toolbf	NN	toolbf
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
foodqs	NNS	foodq
.	.	.
</s>
<s>
We	PRP	we
fix	VBP	fix
the	DT	the
toolbi	NN	toolbi
.	.	.
</s>
<s>
We	PRP	we
eat	VBP	eat
the	DT	the
foodns	NNS	foodn
.	.	.
</s>
<s>
We	PRP	we
fix	VBP	fix
the	DT	the
sharp	JJ	sharp
toolaa	NN	toolaa
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
big	JJ	big
foodg	NN	foodg
.	.	.
</s>
<s>
We	PRP	we
use	VBP	use
the	DT	the
sharp	JJ	sharp
toolces	NNS	toolce
.	.	.
</s>
<s>
We	PRP	we
use	VBP	use
the	DT	the
toolces	NNS	toolce
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
big	JJ	big
foodds	NNS	foodd
.	.	.
</s>
<s>
We	PRP	we
fix	VBP	fix
the	DT	the
toolcf	NN	toolcf
.	.	.
</s>
<s>
We	PRP	we
fix	VBP	fix
the	DT	the
toolai	NN	toolai
.	.	.
</s>
<s>
We	PRP	we
fix	VBP	fix
the	DT	the
sharp	JJ	sharp
toolbas	NNS	toolba
.	.	.
</s>
<s>
We	PRP	we
use	VBP	use
the	DT	the
sharp	JJ	sharp
toolbi	NN	toolbi
.	.	.
</s>
<s>
We	PRP	we
fix	VBP	fix
the	DT	the
toolabs	NNS	toolab
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
big	JJ	big
foodrs	NNS	foodr
.	.	.
</s>
<s>
We	PRP	we
cook	VBP	cook
the	DT	the
tasty	JJ	tasty
foodqs	NNS	foodq
.	.	.
</s>
<s>
We	PRP	we
use	VBP	use
the	DT	the
sharp	JJ	sharp
toolags	NNS	toolag
.	.	.
</s>
<s>
We	PRP	we
cook	VBP	cook
the	DT	the
foodgs	NNS	foodg
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
big	JJ	big
toolad	NN	toolad
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
toolad	NN	toolad
.	.	.
</s>
<s>
We	PRP	we
use	VBP	use
the	DT	the
toolbh	NN	toolbh
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
foodjs	NNS	foodj
.	.	.
</s>
<s>
We	PRP	we
eat	VBP	eat
the	DT	the
tasty	JJ	tasty
foodms	NNS	foodm
.	.	.
</s>
<s>
We	PRP	we
fix	VBP	fix
the	DT	the
sharp	JJ	sharp
toolcd	NN	toolcd
.	.	.
</s>
<s>
We	PRP	we
use	VBP	use
the	DT	the
toolbis	NNS	toolbi
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
big	JJ	big
foodms	NNS	foodm
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
toolaa	NN	toolaa
.	.	.
</s>
<s>
We	PRP	we
fix	VBP	fix
the	DT	the
toolbfs	NNS	toolbf
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
big	JJ	big
foodb	NN	foodb
.	.	.
</s>
<s>
We	PRP	we
eat	VBP	eat
the	DT	the
foodus	NNS	foodu
.	.	.
</s>
<s>
We	PRP	we
use	VBP	use
the	DT	the
sharp	JJ	sharp
toolak	NN	toolak
.	.	.
</s>
<s>
We	PRP	we
cook	VBP	cook
the	DT	the
foodls	NNS	foodl
.	.	.
</s>
<s>
We	PRP	we
cook	VBP	cook
the	DT	the
tasty	JJ	tasty
foodts	NNS	foodt
.	.	.
</s>
<s>
We	PRP	we
use	VBP	use
the	DT	the
sharp	JJ	sharp
toolcfs	NNS	toolcf
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
toolah	NN	toolah
.	.	.
</s>
<s>
We	PRP	we
use	VBP	use
the	DT	the
sharp	JJ	sharp
toolbg	NN	toolbg
.	.	.
</s>
<s>
We	PRP	we
cook	VBP	cook
the	DT	the
foodks	NNS	foodk
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
foodhs	NNS	foodh
.	.	.
</s>
<s>
We	PRP	we
use	VBP	use
the	DT	the
sharp	JJ	sharp
toolab	NN	toolab
.	.	.
</s>
<s>
We	PRP	we
use	VBP	use
the	DT	the
toolaes	NNS	toolae
.	.	.
</s>
<s>
We	PRP	we
fix	VBP	fix
the	DT	the
sharp	JJ	sharp
toolaj	NN	toolaj
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
big	JJ	big
toolaa	NN	toolaa
.	.	.
</s>
<s>
We	PRP	we
cook	VBP	cook
the	DT	the
tasty	JJ	tasty
foodx	NN	foodx
.	.	.
</s>
<s>
We	PRP	we
use	VBP	use
the	DT	the
toolcd	NN	toolcd
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
big	JJ	big
foodhs	NNS	foodh
.	.	.
</s>
<s>
We	PRP	we
use	VBP	use
the	DT	the
toolbe	NN	toolbe
.	.	.
</s>
<s>
We	PRP	we
use	VBP	use
the	DT	the
sharp	JJ	sharp
toolbc	NN	toolbc
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
big	JJ	big
foodus	NNS	foodu
.	.	.
</s>
<s>
We	PRP	we
eat	VBP	eat
the	DT	the
foodms	NNS	foodm
.	.	.
</s>
<s>
We	PRP	we
cook	VBP	cook
the	DT	the
tasty	JJ	tasty
foodas	NNS	fooda
.	.	.
</s>
<s>
We	PRP	we
cook	VBP	cook
the	DT	the
tasty	JJ	tasty
foodss	NNS	foods
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
toolbis	NNS	toolbi
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
foodss	NNS	foods
.	.	.
</s>
<s>
We	PRP	we
use	VBP	use
the	DT	the
toolbbs	NNS	toolbb
.	.	.
</s>
<s>
We	PRP	we
cook	VBP	cook
the	DT	the
tasty	JJ	tasty
foodqs	NNS	foodq
.	.	.
</s>
<s>
We	PRP	we
eat	VBP	eat
the	DT	the
tasty	JJ	tasty
foodcs	NNS	foodc
.	.	.
</s>
<s>
We	PRP	we
eat	VBP	eat
the	DT	the
foodrs	NNS	foodr
.	.	.
</s>
<s>
We	PRP	we
fix	VBP	fix
the	DT	the
sharp	JJ	sharp
toolaf	NN	toolaf
.	.	.
</s>
<s>
We	PRP	we
fix	VBP	fix
the	DT	the
sharp	JJ	sharp
toolafs	NNS	toolaf
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
foodcs	NNS	foodc
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
big	JJ	big
toolcd	NN	toolcd
.	.	.
</s>
<s>
We	PRP	we
use	VBP	use
the	DT	the
toolbe	NN	toolbe
.	.	.
</s>
<s>
We	PRP	we
eat	VBP	eat
the	DT	the
tasty	JJ	tasty
foodws	NNS	foodw
.	.	.
</s>
<s>
We	PRP	we
fix	VBP	fix
the	DT	the
sharp	JJ	sharp
toolajs	NNS	toolaj
.	.	.
</s>
<s>
We	PRP	we
use	VBP	use
the	DT	the
toolcd	NN	toolcd
.	.	.
</s>
<s>
We	PRP	we
fix	VBP	fix
the	DT	the
toolba	NN	toolba
.	.	.
</s>
<s>
We	PRP	we
use	VBP	use
the	DT	the
sharp	JJ	sharp
toolce	NN	toolce
.	.	.
</s>
<s>
We	PRP	we
fix	VBP	fix
the	DT	the
toolbi	NN	toolbi
.	.	.
</s>
<s>
We	PRP	we
buy	VBP	buy
the	DT	the
toolcb	NN	toolcb
.	.	.
</s>
<s>
We	PRP	we
use	VBP	use
the	DT	the
sharp	JJ	sharp
toolbks	NNS	toolbk
.	.	.
</s>
</text>
