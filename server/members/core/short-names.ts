/** Each line is one name and the other ways to say it, folded. A short form may stand on several lines. */
const NAMES = `
kwadwo kojo kodwo kodjo kudjo jojo cudjoe kwadjo kwodwo
kwabena kobina kobby kobi ebo komla kwabla
kwaku kweku kuuku korku koku
yaw ekow ekwow yao yawo yokow
kofi fiifi fifi yoofi koffi
kwame kwamena kwamina kwami kuami ato
kwasi kwesi akwasi kosi siisi
adwoa adjoa ajoa adzo adzoa adjo adwowa
abena araba abla abenaa
akua ekua aku akuba kukua
yaa aba yawa yaaba
afua afia efua efia afi
ama amma ami amba
akosua esi kosua akos kisi
abigail abby abbie gail
abraham abe
albert al bert
alexander alex sandy sascha xander
alexandra alex sandra sandy
andrew andy drew
anthony tony
barbara barb babs barbel
benjamin ben benny benji
bernard bernie
catherine katherine kathryn kate katie kathy cathy kat
charles charlie chuck
christian chris
christina christine christiana chris tina
christopher chris kit
daniel dan danny
david dave davy
deborah debbie deb debby
donald don
dorothy dot dottie dora
ebenezer eben
edward ed eddie ted teddy ned
elizabeth elisabeth liz lizzy lizzie beth betty eliza lisa elsa liesel
emmanuel emma emmy manny manu
frederick fred freddie freddy
francis frank
gabriel gabe gabby
geoffrey jeffrey geoff jeff
gerald gerry jerry
gregory greg
henry harry hank
isaac ike
jacob jake
james jim jimmy jamie
jennifer jen jenny
jessica jess jessie
john jack johnny jon
jonathan jon jonny
joseph joe joey
josephine josie jo
joshua josh
kenneth ken kenny
lawrence laurence larry
margaret maggie meg peggy madge
mary molly polly
matthew matt
michael mike mick mickey michi
nathaniel nathan nat nate
nicholas nick nicky
patricia pat patty trish tricia
patrick pat paddy
peter pete
philip phillip phil
priscilla cilla
raymond ray
rebecca becky becca
richard dick rich richie rick ricky
robert bob bobby rob robbie bert
ronald ron ronnie
samuel sam sammy
sarah sara sally
solomon sol solo
stephen steven steve
susan susanna susanne sue susie susi
theophilus theodore theodor theo
theresa teresa therese tess terry resi
thomas tom tommy
timothy tim
victoria vicky vickie tori
william will bill billy willie liam
andreas andi
friedrich fritz
gabriele gabi gaby
heinrich heinz heiner
joachim achim jochen
johannes johann hans hannes
josef sepp jupp
katharina kathe kathi katrin kati
margarete grete gretel
matthias matze
maximilian max
nikolaus klaus niko
rudolf rudi
sebastian basti bastian
ulrich uli ulli
ursula uschi ulla
wilhelm willi willy
wolfgang wolf
alexandre alex xande
dominique domi
frederic fred
genevieve ginette
guillaume guigui
isabelle isa
jacques jacquot jacky
jean jeannot
madeleine mado
marguerite margot
nicolas nico
philippe phil
pierre pierrot
stephane steph
veronique vero
antonio toni tonho to toninho
carlos carlinhos cae
conceicao sao ceicao
eduardo edu dudu
fernando nando
fernanda nanda
francisco chico xico kiko
francisca chica xica
isabel bel belinha
joao joaozinho
joaquim quim
jose ze zeca zezinho
manuel manel mane nelo
roberto beto
sebastiao tiao
`;

const linesOf = new Map<string, number[]>();
for (const [line, names] of NAMES.trim().split('\n').entries())
  for (const name of names.split(' ')) linesOf.set(name, [...(linesOf.get(name) ?? []), line]);

/** As Tom and Thomas are, or Kojo and Kwadwo. Both are folded. */
export function areFormsOfOneName(one: string, other: string): boolean {
  return linesOf.get(one)?.some((line) => linesOf.get(other)?.includes(line)) ?? false;
}
