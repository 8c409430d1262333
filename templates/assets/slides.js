// Written by `make scripts`, from templates/scripts.
"use strict";(()=>{function u(t){for(let e=100;e>=30;e-=4)if(t.setAttribute("style",`--sw-fit: ${e/100}`),t.scrollHeight<=t.clientHeight&&t.scrollWidth<=t.clientWidth)return}var l=[...document.querySelectorAll(".sw-slide")],w=t=>[...t.querySelectorAll(".sw-reveal li")],c=l.flatMap((t,e)=>Array.from({length:w(t).length||1},(d,n)=>({slideIndex:e,line:n}))),i=0;function r(t){
i=Math.max(0,Math.min(c.length-1,t));let{slideIndex:e,line:d}=c[i];for(let n of l)n.ariaCurrent=n===l[e]?"step":null;w(l[e]).forEach((n,m)=>n.classList.toggle("sw-waiting",m>d)),document.body.classList.
remove("sw-blank"),history.replaceState(null,"",`#${e+1}`)}function f(){r(c.findIndex(({slideIndex:t})=>`#${t+1}`===location.hash))}var s=()=>r(i+1),o=()=>r(i-1),h=()=>document.body.classList.toggle("\
sw-blank"),g={arrowright:s,arrowdown:s,pagedown:s,enter:s," ":s,arrowleft:o,arrowup:o,pageup:o,backspace:o,home:()=>r(0),end:()=>r(1/0),b:h,".":h,f:()=>document.fullscreenElement?document.exitFullscreen():
document.documentElement.requestFullscreen()};addEventListener("keydown",t=>{let e=g[t.key.toLowerCase()];!e||t.ctrlKey||t.metaKey||t.altKey||(t.preventDefault(),e())});document.addEventListener("clic\
k",t=>t.clientX<innerWidth/5?o():s());addEventListener("hashchange",f);document.body.classList.add("sw-showing");f();var a=()=>document.querySelectorAll("div.sw-words").forEach(u);a();document.fonts.ready.
then(a);addEventListener("resize",a);})();
