/** Each word is followed by its forms. Those that are mostly another word (`bit`, `left`, `won` of `won't`) are left out. */
const FAMILIES: string = `arise arose arisen,become became,begin began begun,bend bent,blow blew blown,break broke broken,
bring brought,build built,buy bought,catch caught,choose chose chosen,come came,deal dealt,dig dug,draw drew drawn,
drink drank drunk,drive drove driven,eat ate eaten,fall fell fallen,feed fed,feel felt,fight fought,find found,
fly flew flown,forbid forbade forbidden,forget forgot forgotten,freeze froze frozen,get got gotten,give gave given,
go goes went gone,grow grew grown,hang hung,hear heard,hide hid hidden,hold held,keep kept,know knew known,lead led,
learn learnt,lend lent,lose lost,make made,mean meant,meet met,override overrode overridden,
overwrite overwrote overwritten,pay paid,rebuild rebuilt,rerun reran,rewrite rewrote rewritten,ride rode ridden,
run ran,say said,see saw seen,seek sought,sell sold,send sent,shake shook shaken,show shown,shrink shrank shrunk,
sing sang sung,sit sat,sleep slept,speak spoke spoken,speed sped,spend spent,spin spun,stand stood,steal stole stolen,
stick stuck,swim swam swum,take took taken,teach taught,tear tore torn,tell told,think thought,throw threw thrown,
understand understood,undo undid undone,wake woke woken,wear wore worn,withdraw withdrew withdrawn,write wrote written,
analysis analyses,child children,criterion criteria,foot feet,index indices,man men,matrix matrices,mouse mice,
person people,tooth teeth,vertex vertices,woman women`

let bases: Map<string, string> | undefined

/** `write` for `wrote`: the English forms that no rule of suffixes finds. Any other word is its own base. */
export function baseOf(word: string): string {
  if (!bases) {
    bases = new Map()
    for (const family of FAMILIES.split(/,\n?/)) {
      const forms = family.split(' ')
      for (const form of forms) bases.set(form, forms[0] ?? form)
    }
  }
  return bases.get(word) ?? word
}
