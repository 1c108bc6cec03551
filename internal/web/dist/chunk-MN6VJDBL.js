import{a as e}from"./chunk-YZEC5CVZ.js";function a(t,r,...i){return e("div",{className:"page"},e("header",{},e("h1",{},t),e("p",{},r)),i)}function n(){location.hash="#/arena"}export{a,n as b};
