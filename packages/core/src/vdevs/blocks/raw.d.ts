declare module '*.vdevs?raw' {
  const text: string;
  export default text;
}
